//! Shares all the fit units, idle or not, among the claims on them. A claim is what a client has
//! requested in a bucket or booked there, whichever is more. Higher priorities are served first,
//! and equal ones in proportion.

use smallvec::SmallVec;
use world::{Condition, World};

use super::{Client, Workforce};
use crate::{Bucket, Demand, Priority};

type Claims = SmallVec<[Demand; 16]>;

impl<P: Ord> Workforce<P> {
    /// How many units `client` may hold in all in `bucket`: its request as far as the units go after
    /// those that come first, or else all that nobody claims.
    pub fn allotment(&self, world: &World, client: Client, bucket: Bucket) -> u32 {
        let (pool, rivals) = (Pool::fit(world, bucket), self.rivals(client, bucket));
        let due = self.request_of(client, bucket).map_or(0, |request| pool.share(request, &rivals));
        due.max(pool.left(bucket.level, rivals))
    }

    /// How many more units `client` may book now: the rest of its request, which those that come
    /// later must then give up, or else the idle ones that nobody claims.
    pub fn grant_by_priority(&self, world: &World, client: Client, bucket: Bucket) -> u32 {
        let booked = self.booked(client, bucket).map(|(_, demand)| demand.units);
        let booked = booked.fold(0, u32::saturating_add);
        let requested = self.request_of(client, bucket).map_or(0, |request| request.units);
        let idle = self.unpromised(world, bucket, |level| level >= bucket.level);
        let room = self.allotment(world, client, bucket).saturating_sub(booked);
        room.min(idle.max(requested.saturating_sub(booked)))
    }

    /// How many of the units booked for `post` it may hire. A client's least posts are served first.
    /// With no claim that comes before or beside its own, that is all, whatever the team has.
    pub fn ration(&self, world: &World, post: &P) -> u32 {
        let Some(booking) = self.bookings.iter().find(|booking| booking.post == *post) else {
            return 0;
        };
        let (client, Demand { bucket, units, .. }) = (booking.client, booking.demand);
        let claim = self.claim(client, bucket);
        let mut rivals = self.rivals(client, bucket);
        rivals.retain(|rival| rival.priority >= claim.priority);
        if rivals.is_empty() {
            return units;
        }
        let earlier = self.booked(client, bucket).filter(|&(other, _)| other < post);
        let share = Pool::fit(world, bucket).share(claim, &rivals);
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

    /// The other clients' claims on the units of `bucket`'s role.
    fn rivals(&self, client: Client, bucket: Bucket) -> Claims {
        let requests = self.requests.iter().map(|(who, request)| (*who, request.bucket));
        let bookings = self.bookings.iter().map(|booking| (booking.client, booking.demand.bucket));
        let mut accounts = SmallVec::<[(Client, Bucket); 16]>::new();
        for account @ (who, other) in requests.chain(bookings) {
            if who != client
                && other.task.role() == bucket.task.role()
                && !accounts.contains(&account)
            {
                accounts.push(account);
            }
        }
        accounts.into_iter().map(|(who, other)| self.claim(who, other)).collect()
    }
}

/// The healthy units of one role, counted by level.
struct Pool(SmallVec<[u32; 8]>);

impl Pool {
    fn fit(world: &World, Bucket { task, .. }: Bucket) -> Self {
        let mut counts = SmallVec::new();
        for unit in world.units_of(task.role()).filter(|unit| unit.condition == Condition::Healthy)
        {
            let level = usize::from(task.level_of(unit));
            counts.resize(counts.len().max(level + 1), 0);
            counts[level] += 1;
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
