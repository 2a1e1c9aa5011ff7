//! The cache's rotation, and its stored form.

use gradients::{Cache, Error, Field, Grid, Options, Pos, Topology, Wrap};

fn corridor(length: u32) -> Grid {
    Grid::new(length, 1, Topology::Square4, Wrap::None).unwrap()
}

fn source_at(x: i32) -> impl Fn(&char, &mut Field) -> Result<(), Error> {
    move |_, field| field.update(Pos::new(x, 0), Options::new())
}

fn cache_of(keys: &str) -> Cache<char> {
    let mut cache = Cache::new(corridor(4));
    keys.chars().for_each(|key| _ = cache.ensure(key, source_at(0)).unwrap());
    cache
}

fn turns(cache: &mut Cache<char>, count: usize) -> String {
    (0..count).filter_map(|_| cache.refresh_next(source_at(3)).unwrap().copied()).collect()
}

#[test]
fn a_field_is_made_once_and_stays_stale_until_its_turn() {
    let mut cache = cache_of("ab");
    assert_eq!(cache.ensure('b', source_at(1)).unwrap().to_string(), "0123\n");
    assert_eq!(turns(&mut cache, 1), "a");
    assert_eq!(['a', 'b'].map(|key| cache.get(&key).unwrap().to_string()), ["3210\n", "0123\n"]);
}

#[test]
fn joining_and_leaving_cost_no_field_its_turn() {
    let mut cache = cache_of("abc");
    assert_eq!(turns(&mut cache, 5), "abcab");
    cache.ensure('d', source_at(0)).unwrap();
    assert!(cache.remove(&'a').is_some());
    assert_eq!(turns(&mut cache, 4), "cdbc");
    assert_eq!(turns(&mut cache_of(""), 2), "");
}

#[test]
fn a_failure_neither_joins_nor_stops_the_ring() {
    let mut cache = cache_of("ab");
    assert!(cache.ensure('c', source_at(9)).is_err());
    let swap = |_: &char, field: &mut Field| {
        *field = Field::new(corridor(9));
        Ok(())
    };
    assert_eq!(cache.refresh_next(swap), Err(Error::OtherGrid));
    assert_eq!(turns(&mut cache, 3), "bab");
}

#[cfg(feature = "serde")]
mod stored {
    use super::{Cache, cache_of, turns};

    #[test]
    fn a_restored_cache_goes_on_as_the_unbroken_one() {
        let mut cache = cache_of("abc");
        turns(&mut cache, 1);
        let mut restored: Cache<char> =
            postcard::from_bytes(&postcard::to_allocvec(&cache).unwrap()).unwrap();
        assert!(restored.iter().eq(cache.iter()));
        assert_eq!(turns(&mut restored, 4), turns(&mut cache, 4));
    }

    const GRID: [u8; 4] = [4, 1, 0, 0];

    /// A cache in the first stored form, whose fields each have one source, at x = 1.
    fn first_form(turn: u8, keys: &[u8]) -> Result<Cache<char>, postcard::Error> {
        let field = [&[0, 1, 1, 0, 0, 1][..], &GRID, &[1, 0b1000, 0], &[1, 1, 2, 0, 0]].concat();
        let mut bytes = [&[0][..], &GRID, &[turn, keys.len() as u8]].concat();
        bytes.extend(keys.iter().flat_map(|&key| [&[1, key][..], &field].concat()));
        postcard::from_bytes(&bytes)
    }

    #[test]
    fn the_first_stored_form_loads_and_is_checked() {
        assert_eq!(first_form(1, b"ab").unwrap().get(&'b').unwrap().to_string(), "101.\n");
        assert!(first_form(3, b"ab").is_err());
        assert!(first_form(1, b"aa").is_err());
    }
}
