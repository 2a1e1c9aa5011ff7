//! Passes on the traffic of a person's client, so that tasks can be sent in that player's name.

use std::io::{self, BufReader, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::mpsc::Sender;
use std::thread;

use super::connection::{Answers, Author, Connection};
use super::inbox::News;
use super::wire::{self, Packets, TaskFields};

/// The person's client, if it has come.
pub(super) fn accept(listener: &TcpListener) -> io::Result<Option<TcpStream>> {
    listener.set_nonblocking(true)?;
    match listener.accept() {
        Ok((client, _)) => {
            client.set_nonblocking(false)?;
            client.set_nodelay(true).map(|()| Some(client))
        }
        Err(error) if error.kind() == io::ErrorKind::WouldBlock => Ok(None),
        Err(error) => Err(error),
    }
}

/// Starts passing packets both ways.
pub(super) fn start(
    client: TcpStream,
    server: Connection,
    answers: Answers,
    news: Sender<News>,
) -> io::Result<()> {
    let (requests, upward) = (client.try_clone()?, news.clone());
    thread::spawn(move || {
        _ = upward.send(match pass_requests(requests, &server, &upward) {
            Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                News::Lost(format!("the client does not speak Freeciv's protocol: {error}"))
            }
            _ => News::PersonLeft,
        });
    });
    thread::spawn(move || pass_answers(client, answers, &news));
    Ok(())
}

fn pass_requests(client: TcpStream, server: &Connection, news: &Sender<News>) -> io::Result<()> {
    let (mut packets, mut task) = (Packets::new(BufReader::new(client)), TaskFields::default());
    loop {
        let mut packet = packets.read()?;
        if let Some(user) = packet.user() {
            _ = news.send(News::PersonCame(user));
        } else if packet.kind == wire::WORKER_TASK {
            // The client leaves out what its last task said, but the server may since have had ours.
            let width = server.terms.city_width();
            task.update(&packet.body, width)?;
            packet = task.packet(width);
        }
        server.send(Author::Person, &[packet])?;
    }
}

fn pass_answers(mut client: TcpStream, answers: Answers, news: &Sender<News>) {
    answers.each(news, |packet, author| {
        // The client counts these to match answers with its requests, and would lose count.
        let is_bracket = matches!(packet.kind, wire::REQUEST_STARTED | wire::REQUEST_FINISHED);
        if !(is_bracket && author == Some(Author::Session)) {
            let mut bytes = Vec::new();
            packet.write_to(&mut bytes);
            // A client that has gone is noticed by the thread that reads from it.
            _ = client.write_all(&bytes);
        }
        Ok(())
    });
    _ = client.shutdown(Shutdown::Write);
}
