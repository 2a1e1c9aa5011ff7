//! One player's connection to the server.

use std::io::{self, BufReader, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use super::inbox::News;
use super::protocol::{Release, Terms};
use super::wire::{self, Packet, Packets};

/// Who made a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Author {
    Session,
    Person,
}

/// The sending end, which several threads share.
#[derive(Clone, Debug)]
pub(super) struct Connection {
    outlet: Arc<Mutex<Outlet>>,
    pub(super) terms: Arc<Terms>,
}

#[derive(Debug)]
struct Outlet {
    stream: TcpStream,
    authors: Sender<Author>,
}

/// The receiving end.
pub(super) struct Answers {
    packets: Packets<BufReader<TcpStream>>,
    /// The authors of the requests, in the order in which the server gets them.
    authors: Receiver<Author>,
    terms: Arc<Terms>,
    /// Every client hears of a new phase, but only one is to tell.
    pub(super) tells_phases: bool,
}

impl Connection {
    pub(super) fn open(port: u16, patience: Duration) -> io::Result<(Self, Answers)> {
        let stream = TcpStream::connect_timeout(&(Ipv4Addr::LOCALHOST, port).into(), patience)?;
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(patience))?;
        let packets = Packets::new(BufReader::new(stream.try_clone()?));
        let (sender, authors) = channel();
        let (outlet, terms) =
            (Arc::new(Mutex::new(Outlet { stream, authors: sender })), Arc::default());
        let answers = Answers { packets, authors, terms: Arc::clone(&terms), tells_phases: false };
        Ok((Self { outlet, terms }, answers))
    }

    /// Asks to join as `user`, and from then on does only what it takes to stay.
    pub(super) fn join(
        &self,
        user: &str,
        release: Release,
        answers: Answers,
        news: Sender<News>,
    ) -> io::Result<()> {
        let connection = self.clone();
        thread::spawn(move || {
            answers.each(&news, |packet, _| match packet.kind {
                wire::PING => connection.send(Author::Session, &[Packet::new(wire::PONG, vec![])]),
                _ => Ok(()),
            });
        });
        self.send(Author::Session, &[Packet::join(user, release.0, &release.capabilities())])
    }

    pub(super) fn send(&self, author: Author, packets: &[Packet]) -> io::Result<()> {
        let mut outlet = self.outlet.lock().unwrap_or_else(PoisonError::into_inner);
        let mut bytes = Vec::new();
        for packet in packets {
            _ = packet.capabilities().map(|named| self.terms.client.set(named));
            packet.write_to(&mut bytes);
            _ = outlet.authors.send(author);
        }
        outlet.stream.write_all(&bytes)
    }
}

impl Answers {
    /// Until the connection ends, hands each packet to `handle`, with the author of the latest
    /// request that the server took up, and tells what matters to the session.
    pub(super) fn each(
        mut self,
        news: &Sender<News>,
        mut handle: impl FnMut(&Packet, Option<Author>) -> io::Result<()>,
    ) {
        let mut author = None;
        let mut next = || {
            let packet = self.packets.read()?;
            if packet.kind == wire::REQUEST_STARTED {
                author = self.authors.try_recv().ok();
            }
            _ = packet.capabilities().map(|named| self.terms.server.set(named));
            handle(&packet, author)?;
            io::Result::Ok(match packet.kind {
                wire::JOIN_ANSWER => Some(News::Verdict(packet.verdict())),
                wire::PHASE_STARTS if self.tells_phases => Some(News::PhaseStarts),
                wire::GAME_OVER => Some(News::GameOver),
                _ => None,
            })
        };
        let error = loop {
            match next() {
                Ok(Some(item)) => _ = news.send(item),
                Ok(None) => {}
                Err(error) => break error,
            }
        };
        let is_closed = error.kind() == io::ErrorKind::UnexpectedEof;
        _ = news.send(News::Lost(if is_closed { "it hung up".into() } else { error.to_string() }));
    }
}
