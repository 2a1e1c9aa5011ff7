mod rationing;

use std::collections::BTreeMap;

use world::{PerRole, World};

use crate::{Bucket, Demand, Priority, Task, ratios};

/// Whoever asks for units, such as a module by its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Client(pub usize);

/// One client's figures in one bucket.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Account {
    /// Units that it would like.
    pub requested: u32,
    /// Units booked for its posts.
    pub booked: u32,
    /// Units held back for posts that do not hire yet.
    pub reserved: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Hold {
    Reserved,
    Booked { filled: u32 },
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Booking<P> {
    post: P,
    client: Client,
    demand: Demand,
    hold: Hold,
}

impl<P> Booking<P> {
    fn unfilled(&self) -> u64 {
        match self.hold {
            Hold::Reserved => 0,
            Hold::Booked { filled } => self.demand.units.saturating_sub(filled).into(),
        }
    }
}

/// Every client's requests, and its bookings for posts of type `P`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Workforce<P> {
    requests: Vec<(Client, Demand)>,
    bookings: Vec<Booking<P>>,
}

impl<P> Default for Workforce<P> {
    fn default() -> Self {
        Self { requests: Vec::new(), bookings: Vec::new() }
    }
}

impl<P: PartialEq> Workforce<P> {
    /// Sets the total that `client` would like for a task, in place of its last request for it.
    pub fn request(&mut self, client: Client, demand: Demand) {
        let task = demand.bucket.task;
        self.requests.retain(|&(who, old)| (who, old.bucket.task) != (client, task));
        self.requests.extend((demand.units > 0).then_some((client, demand)));
    }

    /// Says that `post` uses these units, in place of its earlier booking or reservation.
    pub fn book(&mut self, client: Client, post: P, demand: Demand) {
        let earlier = self.bookings.iter().find(|booking| booking.post == post);
        let hold = earlier.map(|booking| booking.hold).filter(|&hold| hold != Hold::Reserved);
        self.hold(Booking {
            post,
            client,
            demand,
            hold: hold.unwrap_or(Hold::Booked { filled: 0 }),
        });
    }

    /// Holds units back for a `post` that does not hire yet, in place of its earlier booking.
    pub fn reserve(&mut self, client: Client, post: P, demand: Demand) {
        self.hold(Booking { post, client, demand, hold: Hold::Reserved });
    }

    fn hold(&mut self, booking: Booking<P>) {
        self.release(&booking.post);
        self.bookings.extend((booking.demand.units > 0).then_some(booking));
    }

    /// Frees the units of `post`.
    pub fn release(&mut self, post: &P) {
        self.bookings.retain(|booking| booking.post != *post);
    }

    /// Learns how many units each post has, and releases the posts for which `staff` gives `None`.
    pub fn update(&mut self, mut staff: impl FnMut(&P) -> Option<u32>) {
        self.bookings.retain_mut(|booking| {
            let Some(present) = staff(&booking.post) else { return false };
            if let Hold::Booked { filled } = &mut booking.hold {
                *filled = present;
            }
            true
        });
    }

    /// The unfilled places for `task` that are booked at a priority above `priority`: how many units
    /// a client at that priority should give up.
    pub fn shortage_above(&self, task: Task, priority: Priority) -> u32 {
        let urgent = |booking: &&Booking<P>| {
            booking.demand.bucket.task == task && booking.demand.priority > priority
        };
        let places: u64 = self.bookings.iter().filter(urgent).map(Booking::unfilled).sum();
        places.try_into().unwrap_or(u32::MAX)
    }

    /// In which proportions to breed: each role's shortfall against the requests, weighted by
    /// priority and scaled down to at most `largest`. A role with any shortfall keeps at least 1.
    pub fn ratios(&self, world: &World, largest: u8) -> PerRole<u8> {
        let requests: Vec<_> = self.requests.iter().map(|&(_, request)| request).collect();
        ratios::ratios(&requests, world, largest)
    }

    /// Every account that is not empty.
    pub fn accounts(&self) -> BTreeMap<(Client, Bucket), Account> {
        let mut accounts = BTreeMap::<_, Account>::new();
        for &(client, request) in &self.requests {
            accounts.entry((client, request.bucket)).or_default().requested = request.units;
        }
        for booking in &self.bookings {
            let account = accounts.entry((booking.client, booking.demand.bucket)).or_default();
            let sum = match booking.hold {
                Hold::Reserved => &mut account.reserved,
                Hold::Booked { .. } => &mut account.booked,
            };
            *sum = sum.saturating_add(booking.demand.units);
        }
        accounts
    }

    /// How many requests, bookings and reservations it holds.
    pub fn records(&self) -> usize {
        self.requests.len() + self.bookings.len()
    }
}
