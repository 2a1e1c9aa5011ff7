//! The few packets of Freeciv that a session reads or writes. All numbers are big-endian.

use std::collections::VecDeque;
use std::io::{self, Read};

use flate2::read::ZlibDecoder;

/// The server brackets its answer to each request with these two.
pub(super) const REQUEST_STARTED: u16 = 0;
pub(super) const REQUEST_FINISHED: u16 = 1;
pub(super) const JOIN: u16 = 4;
pub(super) const JOIN_ANSWER: u16 = 5;
pub(super) const GAME_OVER: u16 = 12;
const PHASE_DONE: u16 = 52;
pub(super) const PING: u16 = 88;
pub(super) const PONG: u16 = 89;
pub(super) const PHASE_STARTS: u16 = 126;
pub(super) const WORKER_TASK: u16 = 241;

/// A length from here on is that of a zlib chunk of packets, plus this number.
const PACKED: usize = 16_385;
/// This length says that a longer one follows, of a chunk.
const JUMBO: usize = 65_535;
/// The most bytes in a chunk, packed or not. The server packs about half a MiB at a time.
const MAX_CHUNK: usize = 16 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Packet {
    pub(super) kind: u16,
    pub(super) body: Vec<u8>,
    /// Until the join is answered, the kind takes one byte rather than two.
    is_early: bool,
}

impl Packet {
    pub(super) const fn new(kind: u16, body: Vec<u8>) -> Self {
        Self { kind, body, is_early: false }
    }

    pub(super) fn join(user: &str, minor_version: u32, capabilities: &str) -> Self {
        let mut body = format!("{user}\0{capabilities}\0\0").into_bytes();
        body.extend([3, minor_version, 0].into_iter().flat_map(u32::to_be_bytes));
        Self { kind: JOIN, body, is_early: true }
    }

    pub(super) fn phase_done(turn: u32) -> Self {
        let [high, low] = (turn as u16).to_be_bytes();
        Self::new(PHASE_DONE, vec![1, high, low])
    }

    /// The user's name, if this is a join.
    pub(super) fn user(&self) -> Option<String> {
        (self.kind == JOIN).then(|| text(&self.body))
    }

    /// What the sender can do, if this is a join or the answer to one. It follows a name or a message.
    pub(super) fn capabilities(&self) -> Option<String> {
        let texts = match self.kind {
            JOIN => &self.body,
            JOIN_ANSWER => self.body.get(1..)?,
            _ => return None,
        };
        texts.split(|&byte| byte == 0).nth(1).map(text)
    }

    /// What this answer to a join says: welcome, or why not.
    pub(super) fn verdict(&self) -> Result<(), String> {
        match self.body.as_slice() {
            [1, ..] => Ok(()),
            body => Err(text(body.get(1..).unwrap_or_default())),
        }
    }

    pub(super) fn write_to(&self, bytes: &mut Vec<u8>) {
        let kind = &self.kind.to_be_bytes()[usize::from(self.is_early)..];
        bytes.extend(((2 + kind.len() + self.body.len()) as u16).to_be_bytes());
        bytes.extend(kind);
        bytes.extend(&self.body);
    }
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes.split(|&byte| byte == 0).next().unwrap_or_default()).into()
}

/// The fields of a worker task: city, tile, activity, extra and want.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TaskFields(pub(super) [u32; 5]);

impl TaskFields {
    const fn widths(city_width: usize) -> [usize; 5] {
        [city_width, 4, 1, 1, 2]
    }

    /// Takes in a packet's `body`, which holds only the fields that differ from the last one's.
    pub(super) fn update(&mut self, mut body: &[u8], city_width: usize) -> io::Result<()> {
        let present = number::<1>(&mut body)?;
        for (field, width) in Self::widths(city_width).into_iter().enumerate() {
            if present >> field & 1 == 1 {
                let mut bytes = [0; 4];
                body.read_exact(&mut bytes[4 - width..])?;
                self.0[field] = u32::from_be_bytes(bytes);
            }
        }
        Ok(())
    }

    /// A packet with every field, which means the same whatever came before it.
    pub(super) fn packet(&self, city_width: usize) -> Packet {
        let mut body = vec![0b1_1111];
        for (field, width) in self.0.into_iter().zip(Self::widths(city_width)) {
            body.extend(&field.to_be_bytes()[4 - width..]);
        }
        Packet::new(WORKER_TASK, body)
    }
}

/// Reads the packets that go one way along a connection.
pub(super) struct Packets<R> {
    source: R,
    /// What is left of the last chunk.
    unpacked: VecDeque<u8>,
    is_early: bool,
}

impl<R: Read> Packets<R> {
    pub(super) const fn new(source: R) -> Self {
        Self { source, unpacked: VecDeque::new(), is_early: true }
    }

    pub(super) fn read(&mut self) -> io::Result<Packet> {
        let bytes = loop {
            if !self.unpacked.is_empty() {
                let length = number::<2>(&mut self.unpacked)?;
                break rest(&mut self.unpacked, length, 2, PACKED - 1)?;
            }
            let chunk = match number::<2>(&mut self.source)? {
                JUMBO => {
                    let length = number::<4>(&mut self.source)?;
                    rest(&mut self.source, length, 6, MAX_CHUNK)?
                }
                length @ PACKED.. => rest(&mut self.source, length - PACKED, 2, MAX_CHUNK)?,
                length => break rest(&mut self.source, length, 2, PACKED - 1)?,
            };
            self.unpacked = unpack(&chunk)?.into();
        };
        let (mut body, is_early) = (bytes.as_slice(), self.is_early);
        let kind = if is_early { number::<1>(&mut body) } else { number::<2>(&mut body) }? as u16;
        self.is_early &= kind != JOIN && kind != JOIN_ANSWER;
        Ok(Packet { kind, body: body.into(), is_early })
    }
}

fn number<const BYTES: usize>(source: &mut impl Read) -> io::Result<usize> {
    let mut bytes = [0; BYTES];
    source.read_exact(&mut bytes)?;
    Ok(bytes.into_iter().fold(0, |number, byte| number << 8 | usize::from(byte)))
}

/// What follows a header of `header` bytes that gave the whole `length`.
fn rest(source: &mut impl Read, length: usize, header: usize, most: usize) -> io::Result<Vec<u8>> {
    if !(header..=most).contains(&length) {
        return Err(garbled(format!("a packet claims to have {length} bytes")));
    }
    let mut bytes = vec![0; length - header];
    source.read_exact(&mut bytes).map(|()| bytes)
}

fn unpack(chunk: &[u8]) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    ZlibDecoder::new(chunk).take(MAX_CHUNK as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_CHUNK {
        return Err(garbled(format!("a chunk unpacks to over {MAX_CHUNK} bytes")));
    }
    Ok(bytes)
}

fn garbled(problem: String) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, problem)
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use flate2::{Compression, write::ZlibEncoder};

    use super::{JOIN_ANSWER, PING, Packet, Packets, TaskFields};

    #[test]
    fn packets_are_read_plain_packed_and_jumbo() {
        let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
        packer.write_all(&[0, 4, 0, 88, 0, 7, 0, 52, 1, 1, 44]).unwrap();
        let chunk = packer.finish().unwrap();
        let short = (16_385 + 2 + chunk.len() as u16).to_be_bytes();
        let long = (6 + chunk.len() as u32).to_be_bytes();
        let stream =
            [&[0, 4, 5, 1], &short[..], &chunk, &[255, 255], &long, &chunk, &[0, 1]].concat();

        let mut packets = Packets::new(stream.as_slice());
        let answer = packets.read().unwrap();
        assert_eq!((answer.kind, answer.verdict()), (JOIN_ANSWER, Ok(())));
        for _ in 0..2 {
            assert_eq!(packets.read().unwrap(), Packet::new(PING, Vec::new()));
            assert_eq!(packets.read().unwrap(), Packet::phase_done(300));
        }
        assert_eq!(packets.read().unwrap_err().to_string(), "a packet claims to have 1 bytes");
    }

    #[test]
    fn a_task_keeps_the_fields_that_are_left_out() {
        let mut task = TaskFields([1, 2, 3, 4, 5]);
        task.update(&[0b1_0010, 0, 0, 1, 0, 0, 99], 2).unwrap();
        assert_eq!(task.packet(2).body, [31, 0, 1, 0, 0, 1, 0, 3, 4, 0, 99]);
        assert!(task.update(&[1, 0], 2).is_err());
        task.update(&[1, 0, 7, 0, 0], 4).unwrap();
        assert_eq!(task.packet(4).body, [31, 0, 7, 0, 0, 0, 0, 1, 0, 3, 4, 0, 99]);
    }
}
