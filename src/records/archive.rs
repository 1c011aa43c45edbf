//! Zip archives of game files, which are unpacked as they are read.

use std::io::{BufReader, Cursor, Read, Seek, SeekFrom};
use std::sync::Arc;

use self_cell::{MutBorrow, self_cell};
use zip::ZipArchive;

use super::error::Unit;
use super::input::Input;
use super::limits::RECORD_BYTES;
use super::names::may_hold_games;
use super::stream::Stream;
use super::{Encoding, Entry, ReadError};

/// An archive may unpack to one record of the largest size and this many times its own. Real games pack 15 to 1 at best.
const MOST_RATIO: u64 = 100;
/// One that is no file has to be held in memory.
const LARGEST_STREAM: u64 = 256 << 20;

trait Source: Read + Seek + Send {}
impl<T: Read + Seek + Send> Source for T {}
type Zip = ZipArchive<Box<dyn Source>>;

self_cell!(
    struct Member {
        owner: MutBorrow<Zip>,
        #[not_covariant]
        dependent: Stream,
    }
);

pub(super) struct Archive {
    name: Arc<str>,
    encoding: Option<Encoding>,
    /// It is lent to `member` while that is read.
    zip: Option<Zip>,
    member: Option<Member>,
    next_index: usize,
    bytes_allowed: u64,
}

pub(super) fn starts(head: &[u8]) -> bool {
    head.starts_with(b"PK\x03\x04") || head.starts_with(b"PK\x05\x06")
}

impl Archive {
    pub(super) fn open(
        mut source: impl Read + Seek + Send + 'static,
        name: &Arc<str>,
        encoding: Option<Encoding>,
    ) -> Result<Box<Archive>, ReadError> {
        let length = source.seek(SeekFrom::End(0)).map_err(|error| ReadError::io(&error))?;
        let zip = Zip::new(Box::new(BufReader::new(source)));
        let zip = zip.map_err(|cause| ReadError::new(0, format!("the zip archive is damaged: {cause}")))?;
        let bytes_allowed = length.saturating_mul(MOST_RATIO).saturating_add(RECORD_BYTES as u64);
        let name = Arc::clone(name);
        Ok(Box::new(Archive { name, encoding, zip: Some(zip), member: None, next_index: 0, bytes_allowed }))
    }

    pub(super) fn gather(input: Input, name: &Arc<str>, encoding: Option<Encoding>) -> Result<Box<Archive>, ReadError> {
        let mut bytes = Vec::new();
        input.take(LARGEST_STREAM + 1).read_to_end(&mut bytes).map_err(|error| ReadError::io(&error))?;
        if bytes.len() as u64 > LARGEST_STREAM {
            return Err(ReadError::new(
                0,
                "the zip archive is larger than the limit of 256 MiB for a pipe; name its file",
            ));
        }
        Archive::open(Cursor::new(bytes), name, encoding)
    }

    fn open_member(&mut self, zip: Zip, index: usize) -> Result<(), ReadError> {
        let zip = self.zip.insert(zip);
        let (inner, size) = match zip.by_index_raw(index) {
            // Chinese Windows stores names in its code page, and does not say so.
            Ok(file) => {
                (Encoding::guess(file.name_raw(), Encoding::Gbk).decode(file.name_raw()).into_owned(), file.size())
            }
            Err(_) => (format!("file {}", index + 1), 0),
        };
        if !inner.split(['/', '\\']).filter(|part| !["", ".", ".."].contains(part)).all(may_hold_games)
            || inner.ends_with('/')
        {
            return Ok(());
        }
        let name: Arc<str> = format!("{}/{}", self.name, inner.replace(char::is_control, " ")).into();
        let refusal = |cause: String| {
            let mut error = ReadError::new(0, cause);
            error.locate(&name, 0, Unit::Line);
            error
        };
        self.bytes_allowed = self.bytes_allowed.checked_sub(size).ok_or_else(|| {
            refusal(format!("it unpacks to more than the limit of 16 MiB and {MOST_RATIO} times the archive's size"))
        })?;
        let Some(zip) = self.zip.take() else { return Ok(()) };
        let opened = Member::try_new_or_recover(MutBorrow::new(zip), |zip| {
            // One byte more lets the checksum be checked, while a false size cannot bring more.
            let file = zip.borrow_mut().by_index(index)?.take(size.saturating_add(1));
            Ok::<_, zip::result::ZipError>(Stream::new(Box::new(file), Arc::clone(&name), self.encoding, false))
        });
        self.member = Some(opened.map_err(|(zip, cause)| {
            self.zip = Some(zip.into_inner());
            refusal(format!("it cannot be unpacked: {cause}"))
        })?);
        Ok(())
    }
}

impl Iterator for Archive {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let item = self.member.as_mut().and_then(|member| member.with_dependent_mut(|_, stream| stream.next()));
            // What is past a limit is not unpacked any further.
            if item.as_ref().is_none_or(|item| item.as_ref().is_err_and(|error| error.is_over_limit))
                && let Some(member) = self.member.take()
            {
                self.zip = Some(member.into_owner().into_inner());
            }
            if let Some(item) = item {
                return Some(item.map_err(ReadError::among_others));
            }
            let zip = self.zip.take().filter(|zip| self.next_index < zip.len())?;
            self.next_index += 1;
            if let Err(error) = self.open_member(zip, self.next_index - 1) {
                return Some(Err(error.among_others()));
            }
        }
    }
}
