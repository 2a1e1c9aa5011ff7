mod observe;
mod partner;
mod purchases;

use std::{collections::VecDeque, mem::discriminant};

use world::{
    Area, Building, BuildingId, BuildingKindId, BuildingRole, PerRole, Pos, Precedence, TeamId,
};

use crate::{
    Brush, Handle, Lapse, Order, Sharing,
    entry::{Change, Entry, Origin, Wish, has_works},
};

/// Every building and flag that a team has or has ordered, and the orders yet to be sent.
///
/// The `set_` methods state what is wanted: they send nothing if it is so already or is on its way,
/// wait for the id if the building has not appeared, and do nothing if it is gone or is a partner's.
/// No order asks for more units than the catalogue allows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Ledger<T> {
    patience: u32,
    tick: u32,
    handles: u64,
    /// Sorted by handle.
    entries: Vec<Entry<T>>,
    outbox: VecDeque<(Option<Handle>, Order, T)>,
    lapses: Vec<Lapse>,
    #[cfg_attr(feature = "serde", serde(default))]
    sharing: Sharing,
    /// What was given since the last look at the world.
    #[cfg_attr(feature = "serde", serde(default))]
    gifts: Vec<BuildingId>,
    /// The game's limit for one building or flag, as last observed.
    most_staff: Option<u8>,
}

impl<T: Clone> Ledger<T> {
    /// An empty ledger that gives up on an order after `patience` ticks.
    pub fn new(patience: u32) -> Self {
        let (entries, outbox, lapses, sharing, gifts, most_staff) = Default::default();
        Self { patience, tick: 0, handles: 0, entries, outbox, lapses, sharing, gifts, most_staff }
    }

    fn capped(&self, staff: u8) -> u8 {
        self.most_staff.map_or(staff, |most| most.min(staff))
    }

    fn open(&mut self, kind: BuildingKindId, pos: Pos, origin: Origin) -> usize {
        self.handles = self.handles.wrapping_add(1);
        let handle = Handle(self.handles);
        self.entries.push(Entry { handle, kind, pos, origin, building: None, wishes: Vec::new() });
        self.entries.len() - 1
    }

    /// Takes the next order to send, with its tag.
    pub fn next_order(&mut self) -> Option<(Order, T)> {
        self.outbox.pop_front().map(|(_, order, tag)| (order, tag))
    }

    /// Whether an order is waiting to be sent.
    pub fn has_orders(&self) -> bool {
        !self.outbox.is_empty()
    }

    /// Orders a site.
    pub fn build(
        &mut self,
        kind: BuildingKindId,
        pos: Pos,
        staff: u8,
        staff_after: u8,
        tag: T,
    ) -> Handle {
        let (staff, staff_after) = (self.capped(staff), self.capped(staff_after));
        self.create(kind, pos, Order::Build { kind, pos, staff, staff_after }, tag)
    }

    /// Orders a flag.
    pub fn raise_flag(
        &mut self,
        kind: BuildingKindId,
        pos: Pos,
        staff: u8,
        radius: u8,
        tag: T,
    ) -> Handle {
        self.create(
            kind,
            pos,
            Order::RaiseFlag { kind, pos, staff: self.capped(staff), radius },
            tag,
        )
    }

    fn create(&mut self, kind: BuildingKindId, pos: Pos, order: Order, tag: T) -> Handle {
        let index = self.open(kind, pos, Origin::Ordered { tick: self.tick });
        let handle = self.entries[index].handle;
        self.outbox.push_back((Some(handle), order, tag));
        handle
    }

    /// Paints an area on `tiles` or wipes it off, unless there are none.
    pub fn paint(&mut self, area: Area, brush: Brush, tiles: Vec<Pos>, tag: T) {
        if !tiles.is_empty() {
            self.outbox.push_back((None, Order::Paint { area, brush, tiles }, tag));
        }
    }

    /// Shows another team the buildings with `role`, unless a partner has a say in that.
    pub fn show(&mut self, role: BuildingRole, team: TeamId, tag: T) {
        if self.sharing == Sharing::Alone {
            self.outbox.push_back((None, Order::Show { role, team }, tag));
        }
    }

    /// Hides them from it again, unless a partner has a say in that.
    pub fn hide(&mut self, role: BuildingRole, team: TeamId, tag: T) {
        if self.sharing == Sharing::Alone {
            self.outbox.push_back((None, Order::Hide { role, team }, tag));
        }
    }

    /// Sets how many units a building, site or flag asks for.
    pub fn set_staff(&mut self, handle: Handle, staff: u8, tag: T) {
        self.wish(handle, Change::Staff(self.capped(staff)), tag);
    }

    /// Sets how soon a building or site gets idle workers.
    pub fn set_precedence(&mut self, handle: Handle, precedence: Precedence, tag: T) {
        self.wish(handle, Change::Precedence(precedence), tag);
    }

    /// Sets in which proportions a building breeds.
    pub fn set_ratios(&mut self, handle: Handle, ratios: PerRole<u8>, tag: T) {
        self.wish(handle, Change::Ratios(ratios), tag);
    }

    /// Sets a flag's reach.
    pub fn set_radius(&mut self, handle: Handle, radius: u8, tag: T) {
        self.wish(handle, Change::Radius(radius), tag);
    }

    /// Sets the least level of a flag's units.
    pub fn set_min_level(&mut self, handle: Handle, level: u8, tag: T) {
        self.wish(handle, Change::MinLevel(level), tag);
    }

    /// Sets a flag's centre, which should be a wrapped position.
    pub fn set_pos(&mut self, handle: Handle, pos: Pos, tag: T) {
        self.wish(handle, Change::Move(pos), tag);
    }

    /// Orders the repair or upgrade of a finished building.
    pub fn improve(&mut self, handle: Handle, staff: u8, staff_after: u8, tag: T) {
        if !self.is_improving(handle) {
            self.wish(handle, Change::Improve { staff: self.capped(staff), staff_after }, tag);
        }
    }

    /// Calls off an upgrade or repair, if one is under way.
    pub fn cancel_works(&mut self, handle: Handle, tag: T) {
        self.wish(handle, Change::CancelWorks, tag);
    }

    /// Removes a building or flag, when it appears if it has not yet. From now on it counts as gone.
    pub fn remove(&mut self, handle: Handle, tag: T) {
        self.wish(handle, Change::Remove, tag);
    }

    fn wish(&mut self, handle: Handle, change: Change, tag: T) {
        let Some(index) = self.find(handle) else { return };
        let entry = &mut self.entries[index];
        if !self.sharing.allows(change, entry) {
            return;
        }
        let same_sort = |other: Change| discriminant(&other) == discriminant(&change);
        let met = entry.building.is_some_and(|building| change.is_met(&building));
        // What is so now must be ordered all the same if an earlier order is about to undo it.
        if entry.wishes_for(|other| other == change) || (met && !entry.wishes_for(same_sort)) {
            return;
        }
        entry.wishes.retain(|wish| !same_sort(wish.change) && change != Change::Remove);
        if let Some(building) = &entry.building {
            self.outbox.push_back((Some(handle), change.order(building.id), tag.clone()));
        }
        entry.wishes.push(Wish { change, tag, sent: entry.building.and(Some(self.tick)) });
    }

    fn find(&self, handle: Handle) -> Option<usize> {
        let index = self.entries.binary_search_by_key(&handle, |entry| entry.handle).ok()?;
        (!self.entries[index].is_leaving()).then_some(index)
    }

    fn live(&self) -> impl Iterator<Item = &Entry<T>> + Clone {
        self.entries.iter().filter(|entry| !entry.is_leaving())
    }

    /// Whether it stands or may yet appear.
    pub fn contains(&self, handle: Handle) -> bool {
        self.find(handle).is_some()
    }

    /// It, as last observed, if it stands.
    pub fn get(&self, handle: Handle) -> Option<&Building> {
        self.entries[self.find(handle)?].building.as_ref()
    }

    /// Whether its upgrade or repair is ordered or under way.
    pub fn is_improving(&self, handle: Handle) -> bool {
        self.find(handle).map(|index| &self.entries[index]).is_some_and(|entry| {
            entry.building.as_ref().is_some_and(has_works)
                || entry.wishes_for(|change| matches!(change, Change::Improve { .. }))
        })
    }

    /// Every building, site and flag that stands, oldest first.
    pub fn standing(&self) -> impl Iterator<Item = (Handle, &Building)> + Clone {
        self.live().filter_map(|entry| Some((entry.handle, entry.building.as_ref()?)))
    }

    /// The kind and position of each site and flag that is ordered and has not appeared.
    pub fn awaited(&self) -> impl Iterator<Item = (BuildingKindId, Pos)> + Clone {
        self.live().filter(|entry| entry.building.is_none()).map(|entry| (entry.kind, entry.pos))
    }

    /// What stands without our order: it was there first, is somebody else's doing, or came too late.
    pub fn found(&self) -> impl Iterator<Item = (Handle, &Building)> {
        let found =
            self.live().filter(|entry| matches!(entry.origin, Origin::Found | Origin::Given));
        found.filter_map(|entry| Some((entry.handle, entry.building.as_ref()?)))
    }

    /// The orders that came to nothing within the last ten times the patience.
    pub fn lapses(&self) -> &[Lapse] {
        &self.lapses
    }

    /// How many records of any sort it holds.
    pub fn records(&self) -> usize {
        let wishes: usize = self.entries.iter().map(|entry| entry.wishes.len()).sum();
        self.entries.len() + wishes + self.outbox.len() + self.lapses.len() + self.gifts.len()
    }
}
