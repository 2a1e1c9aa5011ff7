//! Runs the command as a user would, in a folder of its own.
#![allow(dead_code, reason = "each test file uses a part of this")]

use std::collections::BTreeMap;
use std::fs;
use std::io::Cursor;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) struct Folder(TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A folder with the Moving AI map `a.map`.
    pub(crate) fn with_map(rows: &[&str]) -> Self {
        let (folder, height, width) = (Self::new(), rows.len(), rows[0].len());
        let rows = rows.join("\n");
        folder
            .write("a.map", format!("type octile\nheight {height}\nwidth {width}\nmap\n{rows}\n"));
        folder
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// The names of its files, in order.
    pub(crate) fn list(&self) -> Vec<String> {
        let files = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// A PNG file as text, with a letter for each colour in the order of their first pixels.
    pub(crate) fn picture(&self, name: &str) -> String {
        let mut reader = png::Decoder::new(Cursor::new(self.read(name))).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let line_size = reader.next_frame(&mut pixels).unwrap().line_size;
        let (mut letters, mut text) = (BTreeMap::new(), String::new());
        for row in pixels.chunks(line_size) {
            for colour in row.chunks(3) {
                let next = char::from(b'a' + letters.len() as u8);
                text.push(*letters.entry(colour).or_insert(next));
            }
            text.push('\n');
        }
        text
    }

    /// `margrave` with the words of `line`, in which `%20` is a space within a word.
    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_margrave"));
        command.args(line.split_whitespace().map(|word| word.replace("%20", " ")));
        command.current_dir(self.0.path()).env("TMPDIR", self.0.path());
        command
    }

    /// The standard output of a run that must succeed.
    pub(crate) fn run(&self, line: &str) -> String {
        let Output { status, stdout, stderr } = self.command(line).output().unwrap();
        assert!(status.success(), "{line}: {}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    pub(crate) fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json"))).unwrap()
    }

    /// Asserts that a run exits with `code`, prints no result, and says each of `words`.
    #[track_caller]
    pub(crate) fn fails(&self, line: &str, code: i32, words: &[&str]) {
        let Output { status, stdout, stderr } = self.command(line).output().unwrap();
        let message = String::from_utf8_lossy(&stderr);
        assert_eq!(status.code(), Some(code), "{line}: {message}");
        assert!(stdout.is_empty(), "{line} printed a result");
        assert!(words.iter().all(|word| message.contains(word)), "{line}: {message}");
    }
}

#[cfg(target_os = "linux")]
impl Folder {
    /// Starts a run, and sends it `signals` once it is ready to catch them.
    pub(crate) fn signalled(&self, line: &str, signals: &[nix::sys::signal::Signal]) -> Output {
        use std::process::Stdio;

        let mut command = self.command(line);
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let id = child.id();
        // The thread that waits for signals is the first to start.
        while fs::read_dir(format!("/proc/{id}/task")).unwrap().count() < 2 {
            assert_eq!(child.try_wait().unwrap(), None, "{line} ended by itself");
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        for &signal in signals {
            nix::sys::signal::kill(nix::unistd::Pid::from_raw(id as i32), signal).unwrap();
        }
        child.wait_with_output().unwrap()
    }
}
