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
    /// Sets the total that `client` would like from a bucket. It drives breeding and fairness.
    pub fn request(&mut self, client: Client, demand: Demand) {
        self.requests.retain(|&(who, old)| (who, old.bucket) != (client, demand.bucket));
        self.requests.extend((demand.units > 0).then_some((client, demand)));
    }

    /// Drops all of `client`'s requests.
    pub fn withdraw(&mut self, client: Client) {
        self.requests.retain(|&(who, _)| who != client);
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

    /// How many idle units of the bucket's level or above `client` may commit now.
    ///
    /// That is all of them, less unfilled and reserved places, for the client that has booked the
    /// smallest share of its request in this bucket, and none for any other. A tie favours the asker.
    pub fn grant(&self, world: &World, client: Client, bucket: Bucket) -> u32 {
        self.grant_where(world, client, bucket, |level| level >= bucket.level)
    }

    /// As [`grant`](Self::grant), for units of exactly the bucket's level.
    pub fn grant_exact(&self, world: &World, client: Client, bucket: Bucket) -> u32 {
        self.grant_where(world, client, bucket, |level| level == bucket.level)
    }

    fn grant_where(
        &self,
        world: &World,
        client: Client,
        bucket: Bucket,
        suits: impl Fn(u8) -> bool,
    ) -> u32 {
        if self.is_neediest(client, bucket) { self.unpromised(world, bucket, suits) } else { 0 }
    }

    /// The idle units of a level that `suits`, less unfilled and reserved places.
    fn unpromised(&self, world: &World, bucket: Bucket, suits: impl Fn(u8) -> bool) -> u32 {
        let units = world.units_of(bucket.task.role());
        let idle = units.filter(|unit| unit.is_free() && suits(bucket.task.level_of(unit))).count();
        let promised = self.bookings.iter().map(|booking| match booking.hold {
            Hold::Reserved if booking.demand.bucket == bucket => booking.demand.units.into(),
            _ if booking.demand.bucket.task == bucket.task => booking.unfilled(),
            _ => 0,
        });
        (idle as u64).saturating_sub(promised.sum()) as u32
    }

    fn is_neediest(&self, client: Client, bucket: Bucket) -> bool {
        let rivals =
            self.requests.iter().filter(|(_, r)| r.bucket == bucket && r.priority > Priority::Low);
        let shares = rivals.map(|&(who, request)| {
            let theirs = self.bookings.iter().filter(|booking| {
                (booking.client, booking.demand.bucket) == (who, bucket)
                    && booking.hold != Hold::Reserved
            });
            let booked: u64 = theirs.map(|booking| booking.demand.weighted()).sum();
            (100 * booked / request.weighted().max(1), who != client)
        });
        shares.min().is_some_and(|(_, is_another)| !is_another)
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
