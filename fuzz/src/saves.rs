//! Saves that lie: their contents are altered, and their checksums are right.

use ciborium::value::{Integer, Value};
use envelope::{FirstFrame, Format};
use libfuzzer_sys::arbitrary::{Result, Unstructured};

use crate::damage::{damaged, reseal};

/// One state in format 1, which is postcard, and in format 2, which is a row of CBOR values.
pub struct Saves {
    signature: &'static [u8],
    bodies: [Vec<u8>; 2],
    /// What follows either body, and is left as it is.
    tail: Vec<u8>,
}

impl Saves {
    /// From a whole file of each format.
    pub fn new(signature: &'static [u8], first: &[u8], second: &[u8]) -> Self {
        let format = Format::new(signature, 2).with_first(FirstFrame::Summed);
        let bodies = [first, second].map(|file| format.open(file).unwrap().body.to_vec());
        Self::of_bodies(signature, bodies, Vec::new())
    }

    /// From what each format has in its frame before `tail`.
    pub fn of_bodies(signature: &'static [u8], bodies: [Vec<u8>; 2], tail: Vec<u8>) -> Self {
        Self { signature, bodies, tail }
    }

    /// Both files, unaltered.
    pub fn whole(&self) -> [Vec<u8>; 2] {
        [self.first(&self.bodies[0]), self.second(&self.bodies[1])]
    }

    /// One of the files, altered.
    pub fn lie(&self, input: &mut Unstructured) -> Result<Vec<u8>> {
        let [first, second] = &self.bodies;
        Ok(match input.int_in_range(0..=2)? {
            0 => self.first(&damaged(input, first)?),
            1 => self.second(&damaged(input, second)?),
            _ => self.second(&renumbered(input, second)?),
        })
    }

    fn first(&self, body: &[u8]) -> Vec<u8> {
        let mut file = [self.signature, &[1], body, &self.tail, &[0; 4]].concat();
        reseal(&mut file);
        file
    }

    fn second(&self, body: &[u8]) -> Vec<u8> {
        Format::new(self.signature, 2).seal(&[body, &self.tail].concat())
    }
}

/// A row of CBOR values with a few numbers replaced. Other damage mostly hits the names of fields.
pub fn renumbered(input: &mut Unstructured, mut cbor: &[u8]) -> Result<Vec<u8>> {
    let mut values: Vec<Value> =
        std::iter::from_fn(|| ciborium::from_reader(&mut cbor).ok()).collect();
    let mut numbers = Vec::new();
    values.iter_mut().for_each(|value| gather(value, &mut numbers));
    for _ in 0..input.int_in_range(1..=4)? {
        let at = input.choose_index(numbers.len())?;
        *numbers[at] = match input.int_in_range(0..=3)? {
            0 => input.arbitrary::<u8>()?.into(),
            1 => input.arbitrary::<i16>()?.into(),
            2 => input.arbitrary::<u32>()?.into(),
            _ => (u64::MAX >> input.int_in_range(0..=63)?).into(),
        };
    }
    let mut bytes = Vec::new();
    values.iter().for_each(|value| ciborium::into_writer(value, &mut bytes).unwrap());
    Ok(bytes)
}

fn gather<'a>(value: &'a mut Value, numbers: &mut Vec<&'a mut Integer>) {
    match value {
        Value::Integer(number) => numbers.push(number),
        Value::Array(items) => items.iter_mut().for_each(|item| gather(item, numbers)),
        Value::Map(fields) => fields.iter_mut().for_each(|(_, item)| gather(item, numbers)),
        _ => {}
    }
}
