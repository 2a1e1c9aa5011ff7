use serde::Serialize;

/// The CRC-32 of a row of values, each in postcard's encoding. Give it no struct that may grow.
#[derive(Default)]
pub(crate) struct Digest(Vec<u8>);

impl Digest {
    pub(crate) fn add(&mut self, value: &(impl Serialize + ?Sized)) {
        let bytes = postcard::to_extend(value, std::mem::take(&mut self.0));
        self.0 = bytes.expect("plain data of known length always encodes");
    }

    /// Adds the number of `items`, and then what `add` takes from each.
    pub(crate) fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T, IntoIter: Clone>,
        add: impl Fn(&mut Self, T),
    ) {
        let items = items.into_iter();
        self.add(&items.clone().count());
        items.for_each(|item| add(self, item));
    }

    pub(crate) fn finish(self) -> u32 {
        crc32fast::hash(&self.0)
    }
}
