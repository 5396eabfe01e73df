//! Reading files as people save them, and writing files without ever harming an earlier one.

use std::fs;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::error::{Error, Result};

pub(crate) const MAX_FILE_BYTES: u64 = 256 << 20;

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let fail = |cause: String| Error::input(cause).in_file(path);
    let unreadable = |error: io::Error| fail(format!("cannot read it: {error}"));
    let about = fs::metadata(path).map_err(unreadable)?;
    if about.is_dir() {
        return Err(fail("this is a folder; name a file in it".into()));
    }
    let mut bytes = Vec::new();
    if about.len() <= MAX_FILE_BYTES {
        // A pipe or a device has no length to check beforehand.
        fs::File::open(path)
            .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
            .map_err(unreadable)?;
    }
    if about.len().max(bytes.len() as u64) > MAX_FILE_BYTES {
        return Err(fail(format!(
            "the file is larger than the limit of {} MB; crop or coarsen it",
            MAX_FILE_BYTES >> 20
        )));
    }
    Ok(bytes)
}

/// Text with `\n` line ends, from UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark.
pub(crate) fn decode_text(bytes: &[u8]) -> String {
    let unmarked = match bytes {
        [1..=255, 0, 1..=255, 0, ..] => encoding_rs::UTF_16LE,
        [0, 1..=255, 0, 1..=255, ..] => encoding_rs::UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => encoding_rs::UTF_8,
        _ => encoding_rs::WINDOWS_1252,
    };
    let text = unmarked.decode(bytes).0;
    // Old Windows tools end a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    let mut parts = text.split('\r');
    let mut plain = String::with_capacity(text.len());
    plain.extend(parts.next());
    parts.for_each(|part| plain.extend(["\n", part.strip_prefix('\n').unwrap_or(part)]));
    plain
}

/// A file being written. It takes its name only when finished, and vanishes if dropped before.
pub(crate) struct Draft {
    file: BufWriter<fs::File>,
    part: TempPath,
    path: PathBuf,
}

impl Draft {
    /// Fails at once if `path` cannot be written, so that no work is wasted.
    pub(crate) fn begin(path: &Path) -> Result<Self> {
        if path.is_dir() || path.file_name().is_none() {
            return Err(Error::input("this is a folder; give a file name").in_file(path));
        }
        // Taking its name would do away with it.
        if path.exists() && !path.is_file() {
            return Err(Error::input("this is a device or a pipe; give a file name").in_file(path));
        }
        // Writing through a link must change the file that it points to.
        let path = &if path.is_symlink() { fs::canonicalize(path).unwrap_or(path.into()) } else { path.into() };
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let (file, part) = fs::create_dir_all(folder)
            .and_then(|()| {
                tempfile::Builder::new()
                    .prefix(".thigmo-")
                    .suffix(".part")
                    .make_in(folder, |part| fs::File::create_new(part))
            })
            .map_err(|error| unwritable(path, &error))?
            .into_parts();
        Ok(Self { file: BufWriter::with_capacity(1 << 16, file), part, path: path.clone() })
    }

    /// A network disk may say only now that it is full, so this comes before any earlier file is moved.
    fn secure(&mut self) -> Result<()> {
        let synced = self.file.flush().and_then(|()| self.file.get_ref().sync_all());
        synced.map_err(|error| write_failed(&self.path, error))
    }

    /// Replaces any file of that name in one step.
    pub(crate) fn finish(mut self) -> Result<()> {
        self.secure()?;
        drop(self.file);
        self.part.persist(&self.path).map_err(|error| write_failed(&self.path, error.error))
    }

    /// Like `finish`, but first renames any file of that name, and returns its new name.
    pub(crate) fn finish_keeping_earlier(mut self) -> Result<Option<PathBuf>> {
        self.secure()?;
        let kept = self.path.exists().then(|| numbered(&self.path, "-earlier-"));
        if let Some(kept) = &kept {
            fs::rename(&self.path, kept).map_err(|error| write_failed(kept, error))?;
        }
        self.finish().map(|()| kept)
    }

    /// A draft that holds all of `bytes`.
    pub(crate) fn holding(path: &Path, bytes: &[u8]) -> Result<Self> {
        let mut draft = Self::begin(path)?;
        draft.write_all(bytes).map_err(|error| write_failed(path, error))?;
        draft.secure().map(|()| draft)
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Refuses at once a folder that results could not go in.
pub(crate) fn check_folder(folder: &Path) -> Result<()> {
    if folder.ancestors().any(Path::is_file) {
        return Err(
            Error::input("cannot write there, as this is a file or lies in one; results need a folder").in_file(folder)
        );
    }
    Ok(())
}

/// A file that only this program holds, for as long as it is open. `None` if another holds it.
pub(crate) fn lock(path: &Path) -> io::Result<Option<fs::File>> {
    let file = fs::File::create(path)?;
    // Some network disks have no locks, which is no reason not to run.
    Ok((!matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock))).then_some(file))
}

/// Writes files that belong together. Any earlier ones of these names, even of those that have no bytes this time,
/// first move to a folder of their own, which is returned.
pub(crate) fn write_together<'a>(
    folder: &Path,
    files: impl IntoIterator<Item = (&'a str, Option<Vec<u8>>)>,
) -> Result<Option<PathBuf>> {
    let draft = |(name, bytes): (&'a str, Option<Vec<u8>>)| {
        Ok((name, bytes.map(|bytes| Draft::holding(&folder.join(name), &bytes)).transpose()?))
    };
    let drafts: Vec<_> = files.into_iter().map(draft).collect::<Result<_>>()?;
    let (aside, mut moved) = (numbered(&folder.join("earlier"), "-"), false);
    for (name, _) in drafts.iter().filter(|(name, _)| folder.join(name).exists()) {
        let kept = aside.join(name);
        fs::create_dir_all(kept.parent().unwrap_or(&aside))
            .and_then(|()| fs::rename(folder.join(name), &kept))
            .map_err(|error| write_failed(&kept, error))?;
        moved = true;
    }
    drafts.into_iter().filter_map(|(_, draft)| draft).try_for_each(Draft::finish)?;
    Ok(moved.then_some(aside))
}

/// For a file or folder that cannot even be begun. A full disk is no fault of the path.
pub(crate) fn unwritable(path: &Path, error: &io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => write_failed(path, error),
        kind => Error::input(format!("cannot write there ({kind}); choose another folder or name")).in_file(path),
    }
}

pub(crate) fn write_failed(path: &Path, error: impl std::fmt::Display) -> Error {
    Error::other(format!("writing failed: {error}; earlier files are unharmed")).in_file(path)
}

/// A path as one word of a command, which no shell will split or run.
pub(crate) fn shell_word(path: &Path) -> String {
    let text = path.to_string_lossy();
    let is_plain =
        |letter: char| letter.is_alphanumeric() || "._-:".contains(letter) || std::path::is_separator(letter);
    if text.chars().all(is_plain) { text.into() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

/// The first of `name{joint}1.ext`, `name{joint}2.ext`... that does not exist.
pub(crate) fn numbered(path: &Path, joint: &str) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let ending = path.extension().map_or(String::new(), |ending| format!(".{}", ending.to_string_lossy()));
    (1..)
        .map(|n| path.with_file_name(format!("{stem}{joint}{n}{ending}")))
        .find(|path| !path.exists())
        .unwrap_or_default()
}
