//! Results on standard output, notes on standard error, and files that are whole or absent.

use std::fmt::Display;
use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;
use tempfile::NamedTempFile;

use crate::input::InFile;
use crate::interrupt;
use crate::precious::Precious;

/// Whom a result is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Text,
    Json,
}

impl Format {
    /// Prints a command's result. Its text ends with a newline.
    pub(crate) fn print(self, result: &(impl Serialize + Display)) -> Result<()> {
        let mut out = BufWriter::new(io::stdout().lock());
        let written = match self {
            Self::Text => write!(out, "{result}"),
            Self::Json => serde_json::to_writer(&mut out, result)
                .map_err(io::Error::from)
                .and_then(|()| writeln!(out)),
        };
        match written.and_then(|()| out.flush()) {
            // The reader, such as `head`, has all that it wants.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            written => written.context("standard output"),
        }
    }

    /// Prints a command's result even if `attempts` to write its files have failed, and then fails
    /// if any of them did.
    pub(crate) fn print_after(
        self,
        attempts: impl IntoIterator<Item = Result<()>>,
        result: &(impl Serialize + Display),
    ) -> Result<()> {
        all(attempts.into_iter().chain([self.print(result)]))
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it survives a closed pipe.
pub(crate) fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Where an output goes, and its kind if it is a save.
#[derive(Clone, Copy)]
pub(crate) struct Target<'a>(pub(crate) &'a Path, pub(crate) Option<Precious>);

impl<'a> From<&'a PathBuf> for Target<'a> {
    fn from(path: &'a PathBuf) -> Self {
        Self(path, None)
    }
}

/// Refuses, before any work is done, outputs that would replace an input or each other, or that
/// [`write()`] would refuse.
pub(crate) fn check<'a>(
    inputs: impl IntoIterator<Item = &'a PathBuf>,
    outputs: impl IntoIterator<Item: Into<Target<'a>>>,
) -> Result<()> {
    let _uninterrupted = interrupt::hold();
    let inputs: Vec<_> = inputs.into_iter().filter_map(|path| path.canonicalize().ok()).collect();
    let mut claimed = Vec::new();
    let mut claim = |Target(path, kind)| {
        ensure!(!path.is_dir(), "this is a folder, not a file");
        if !is_stream(path) {
            let target = resolve(path)?;
            ensure!(!inputs.contains(&target), "this is also an input; choose another name");
            ensure!(!claimed.contains(&target), "two outputs have this name; choose another");
            draft(&target, kind)?;
            claimed.push(target);
        }
        Ok(())
    };
    outputs.into_iter().map(Into::into).try_for_each(|output| claim(output).in_file(output.0))
}

/// Replaces the file at `path` in one step, so that a failure leaves the old one as it was. A map,
/// save or profile gives way only to a file of its own kind.
pub(crate) fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    if is_stream(path) {
        return append(path, bytes.as_ref()).in_file(path);
    }
    resolve(path).and_then(|target| replace(&target, bytes.as_ref())).in_file(path)
}

/// Keeps a game that would otherwise be lost, in a new file in the folder for temporary files.
pub(crate) fn write_spare(prefix: &str, game: &[u8]) -> Result<PathBuf> {
    let write = || {
        let mut file = tempfile::Builder::new().prefix(prefix).suffix(".sav").tempfile()?;
        file.write_all(game)?;
        file.as_file().sync_all()?;
        anyhow::Ok(file.keep()?.1)
    };
    write().context("cannot keep the game in a temporary file")
}

/// `words` as a shell takes them.
pub(crate) fn command_line(words: impl IntoIterator<Item: AsRef<str>>) -> String {
    let shell = shlex::Quoter::new().allow_nul(true);
    let quoted = words.into_iter().flat_map(|word| shell.quote(word.as_ref()).map(String::from));
    quoted.collect::<Vec<_>>().join(" ")
}

/// Fails if any of `attempts` did. Each was made, so one bad output has not cost the others.
pub(crate) fn all(attempts: impl IntoIterator<Item = Result<()>>) -> Result<()> {
    let mut failures: Vec<_> = attempts.into_iter().filter_map(Result::err).collect();
    let last = failures.pop();
    for failure in failures {
        note(format_args!("error: {failure:#}"));
    }
    last.map_or(Ok(()), Err)
}

fn replace(target: &Path, bytes: &[u8]) -> Result<()> {
    let _uninterrupted = interrupt::hold();
    let mut file = draft(target, Precious::of(bytes))?;
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(target).map_err(|failed| failed.error)?;
    Ok(())
}

/// An empty file that can take the place of `target`, and is removed unless it does.
fn draft(target: &Path, kind: Option<Precious>) -> Result<NamedTempFile> {
    let folder = target.parent().context("this is not a file's name")?;
    // Opened by hand, because a temporary file's usual mode would keep other users out.
    let file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path));
    let file = file.context("no file can be made in its folder")?;
    match fs::metadata(target) {
        Ok(old) => {
            ensure!(!old.permissions().readonly(), "the file is read-only");
            let held = Precious::of(fs::File::open(target).context("cannot see what it holds")?);
            if let Some(held) = held.filter(|&held| Some(held) != kind) {
                bail!(
                    "this file holds {held}, which would be lost; choose another name, or remove it"
                );
            }
            file.as_file().set_permissions(old.permissions())?;
        }
        Err(error) => ensure!(error.kind() == io::ErrorKind::NotFound, error),
    }
    Ok(file)
}

fn append(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let open = || fs::File::options().append(true).open(path);
    // Opened anew, a redirected standard stream would get an offset of its own.
    match standard_stream(path).map_or_else(open, Ok)?.write_all(bytes) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

/// Pipes, devices and open descriptors are written to, never replaced.
pub(crate) fn is_stream(path: &Path) -> bool {
    let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
    let is_descriptor = folder.is_some_and(|folder| {
        folder == Path::new("/dev")
            || Path::new("/dev/fd").canonicalize().is_ok_and(|fd| fd == folder)
    });
    let is_open = is_descriptor || standard_stream(path).is_some();
    fs::metadata(path).is_ok_and(|found| !found.is_dir() && (is_open || !found.is_file()))
}

/// Standard output or standard error, if `path` is any name for where it goes.
#[cfg(unix)]
fn standard_stream(path: &Path) -> Option<fs::File> {
    use std::os::fd::AsFd;
    use std::os::unix::fs::MetadataExt;

    let identity = |found: fs::Metadata| (found.dev(), found.ino());
    let named = fs::metadata(path).map(identity).ok()?;
    let streams = [io::stdout().as_fd(), io::stderr().as_fd()].map(|fd| fd.try_clone_to_owned());
    let mut streams = streams.into_iter().flatten().map(fs::File::from);
    streams.find(|stream| stream.metadata().map(identity).ok() == Some(named))
}

#[cfg(not(unix))]
fn standard_stream(_: &Path) -> Option<fs::File> {
    None
}

/// The real place of a file that need not exist yet.
fn resolve(path: &Path) -> Result<PathBuf> {
    path.canonicalize().or_else(|_| {
        let path = std::path::absolute(path)?;
        let (folder, name) = path.parent().zip(path.file_name()).context("no file is named")?;
        Ok(folder.canonicalize().context("cannot open its folder")?.join(name))
    })
}
