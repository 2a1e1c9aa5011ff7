//! The server's process and its console.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::Sender;
use std::thread;

use super::Error;
use super::inbox::News;

/// The game that the server loads, in its folder.
pub(super) const START_FILE: &str = "start.sav";
/// A setting that is shown only so that its line marks the end of an answer.
pub(super) const MARK: &str = "nettimeout";
/// How many of its lines an error quotes.
const LAST_WORDS: usize = 4;

/// A running server, which is ended when this is dropped.
#[derive(Debug)]
pub(super) struct Server {
    child: Child,
    recent: VecDeque<String>,
}

impl Server {
    pub(super) fn spawn(
        mut command: Command,
        folder: &Path,
        port: u16,
        news: Sender<News>,
    ) -> Result<Self, Error> {
        let (output, writer) = io::pipe()?;
        command.args(["--bind", "127.0.0.1", "--Announce", "none", "--port", &port.to_string()]);
        command.args(["--file", START_FILE, "--saves", "."]);
        // Should this process be killed outright, the server finds its clients gone and quits.
        command.args(["--quitidle", "1", "--exit-on-end"]);
        // Its messages are read, so they must be in English.
        command.env("LC_ALL", "C.UTF-8").env_remove("LANGUAGE");
        command.env("FREECIV_LOCAL_ENCODING", "UTF-8").env("HOME", folder).current_dir(folder);
        command.stdin(Stdio::piped()).stdout(writer.try_clone()?).stderr(writer);
        // Ctrl-C at the terminal is for the caller, who may still want a save.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let program = command.get_program().into();
        let child = command.spawn().map_err(|cause| Error::NoServer { program, cause })?;
        thread::spawn(move || {
            for line in BufReader::new(output).split(b'\n').map_while(Result::ok) {
                let line = String::from_utf8_lossy(&line).replace(char::is_control, "");
                _ = news.send(News::Line(line.trim_start_matches(['>', ' ']).into()));
            }
            _ = news.send(News::Silence);
        });
        Ok(Self { child, recent: VecDeque::new() })
    }

    /// Types a line. If the server is gone, the end of its output will tell.
    pub(super) fn tell(&mut self, line: &str) {
        if let Some(console) = &mut self.child.stdin {
            _ = console.write_all(format!("{line}\n").as_bytes());
        }
    }

    /// Takes note of a line that the server printed.
    pub(super) fn hear(&mut self, line: &str) {
        self.recent.extend((!is_chatter(line)).then(|| line.into()));
        self.recent.drain(..self.recent.len().saturating_sub(LAST_WORDS));
    }

    /// What to report once its output has ended.
    pub(super) fn death(&mut self) -> Error {
        let last_words = self.recent.make_contiguous().join(" / ");
        if last_words.contains("superuser") {
            return Error::Root;
        }
        // A process that is already on its way out keeps its own status.
        _ = self.child.kill();
        let status = self.child.wait().map_or_else(|e| e.to_string(), |status| status.to_string());
        let last_words = if last_words.is_empty() { "none".into() } else { last_words };
        Error::Died { status, last_words }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// Whether `line` is blank, or belongs to the showing of [`MARK`].
pub(super) fn is_chatter(line: &str) -> bool {
    let starts = ["--", "- a '", "In the column", "Option ", "A help text"];
    line.is_empty() || line.contains(MARK) || starts.iter().any(|start| line.starts_with(start))
}

/// `name` as one argument of a console command, if it can be written as one. There are no escapes.
pub(super) fn quote(name: &str) -> Option<String> {
    let mark = ['"', '\''].into_iter().find(|&mark| !name.contains(mark))?;
    (!name.contains(char::is_control) && !name.contains('\\'))
        .then(|| format!("{mark}{name}{mark}"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_name_cannot_become_a_command() {
        let quoted = ["Crow Dog", "A \"B\" #1", "A\nquit", "'\"", "A\\"].map(super::quote);
        assert_eq!(
            quoted,
            [Some("\"Crow Dog\"".into()), Some("'A \"B\" #1'".into()), None, None, None]
        );
    }
}
