//! Shares all the fit units, idle or not, among the claims on them. A claim is what a client has
//! requested in a bucket or booked there, whichever is more. Higher priorities are served first,
//! and equal ones in proportion.

use smallvec::SmallVec;
use world::{Condition, Unit, UnitRole, World};

use super::{Client, Workforce};
use crate::{Bucket, Demand, Priority, Task};

type Claims = SmallVec<[Demand; 16]>;

impl<P: Ord> Workforce<P> {
    /// How many units `client` may hold in all in `bucket`: its request as far as the units go after
    /// those that come first, or else all that nobody claims.
    pub fn grant(&self, world: &World, client: Client, bucket: Bucket) -> u32 {
        let (pool, rivals) =
            (Pool::fit(world, bucket), self.claims(bucket.task.role(), Some(client)));
        let due = self.request_of(client, bucket).map_or(0, |request| pool.share(request, &rivals));
        due.max(pool.left(bucket.level, rivals))
    }

    /// How many units with `role` all clients claim together.
    pub fn claimed(&self, role: UnitRole) -> u32 {
        self.claims(role, None).iter().map(|claim| claim.units).fold(0, u32::saturating_add)
    }

    /// How many of the units booked for `post` it may hire. A client's least posts are served first.
    /// Only claims that come before its own take from it: were equals held to their shares, the units who
    /// come back from a meal would find no vacancy.
    pub fn ration(&self, world: &World, post: &P) -> u32 {
        let Some(booking) = self.bookings.iter().find(|booking| booking.post == *post) else {
            return 0;
        };
        let (client, Demand { bucket, units, .. }) = (booking.client, booking.demand);
        let claim = self.claim(client, bucket);
        let mut rivals = self.claims(bucket.task.role(), Some(client));
        rivals.retain(|rival| rival.priority > claim.priority);
        if rivals.is_empty() {
            return units;
        }
        let earlier = self.booked(client, bucket).filter(|&(other, _)| other < post);
        let share = Pool::fit(world, bucket).left(bucket.level, rivals);
        earlier.fold(share, |left, (_, demand)| left.saturating_sub(demand.units)).min(units)
    }

    /// The posts that `client` has booked or reserved.
    pub fn posts(&self, client: Client) -> impl Iterator<Item = &P> {
        self.bookings.iter().filter(move |booking| booking.client == client).map(|b| &b.post)
    }

    fn request_of(&self, client: Client, bucket: Bucket) -> Option<Demand> {
        let is_it = |(who, request): &&(Client, Demand)| (*who, request.bucket) == (client, bucket);
        self.requests.iter().find(is_it).map(|&(_, request)| request)
    }

    fn booked(&self, client: Client, bucket: Bucket) -> impl Iterator<Item = (&P, Demand)> {
        let own = self.bookings.iter().filter(move |booking| booking.client == client);
        own.map(|booking| (&booking.post, booking.demand)).filter(move |(_, d)| d.bucket == bucket)
    }

    /// Without a request, it has the highest priority among the bookings.
    fn claim(&self, client: Client, bucket: Bucket) -> Demand {
        let mut booked = Demand::new(bucket, Priority::Low, 0);
        for (_, demand) in self.booked(client, bucket) {
            booked.units = booked.units.saturating_add(demand.units);
            booked.priority = booked.priority.max(demand.priority);
        }
        let with_bookings =
            |request: Demand| Demand { units: request.units.max(booked.units), ..request };
        self.request_of(client, bucket).map_or(booked, with_bookings)
    }

    /// The claims on the units with `role`, but for one client's.
    fn claims(&self, role: UnitRole, but: Option<Client>) -> Claims {
        let requests = self.requests.iter().map(|(who, request)| (*who, request.bucket));
        let bookings = self.bookings.iter().map(|booking| (booking.client, booking.demand.bucket));
        let mut accounts = SmallVec::<[(Client, Bucket); 16]>::new();
        for account @ (who, other) in requests.chain(bookings) {
            if Some(who) != but && other.task.role() == role && !accounts.contains(&account) {
                accounts.push(account);
            }
        }
        accounts.into_iter().map(|(who, other)| self.claim(who, other)).collect()
    }
}

/// The healthy units that can do a task, counted by level.
struct Pool(SmallVec<[u32; 8]>);

impl Pool {
    fn fit(world: &World, Bucket { task, .. }: Bucket) -> Self {
        let mut counts = SmallVec::new();
        let count = |unit: &Unit| {
            let level = usize::from(task.level_of(unit));
            counts.resize(counts.len().max(level + 1), 0);
            counts[level] += u32::from(unit.condition == Condition::Healthy);
        };
        match task {
            Task::Fight => world.troops().for_each(count),
            _ => world.units_of(task.role()).for_each(count),
        }
        Self(counts)
    }

    /// The units of `level` or above that `claims` leave, each taking the least trained that suit it.
    fn left(&self, level: u8, claims: impl IntoIterator<Item = Demand>) -> u32 {
        let mut counts = self.0.clone();
        for Demand { bucket, mut units, .. } in claims {
            for count in counts.iter_mut().skip(bucket.level.into()) {
                let taken = units.min(*count);
                *count -= taken;
                units -= taken;
            }
        }
        counts.iter().skip(level.into()).sum()
    }

    /// What `claim` gets among its `rivals`.
    fn share(&self, claim: Demand, rivals: &[Demand]) -> u32 {
        let with = |test: fn(&Priority, &Priority) -> bool| {
            rivals.iter().copied().filter(move |rival| test(&rival.priority, &claim.priority))
        };
        let level = claim.bucket.level;
        let contested = self.left(level, with(Priority::gt));
        let uncontested = self.left(level, with(Priority::ge));
        // A claim on units that the team lacks, such as trained ones, takes nothing from this one.
        let peers = with(Priority::eq).map(|peer| match self.left(peer.bucket.level, []) {
            suitable if peer.bucket.level > level => peer.units.min(suitable),
            _ => peer.units,
        });
        let all = peers.map(u64::from).sum::<u64>() + u64::from(claim.units);
        let part = (u64::from(contested) * u64::from(claim.units)).div_ceil(all.max(1));
        (part as u32).max(uncontested).min(claim.units)
    }
}
