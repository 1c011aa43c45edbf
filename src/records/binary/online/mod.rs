//! The files in which game servers save one game: Movesky's, Zhongyou's and Ourgame's.

mod bare;
mod movesky;
mod ourgame;
mod zhongyou;

use std::io::Read;

use crate::records::draft::Draft;
use crate::records::input::Input;
use crate::records::limits::{self, Limit};
use crate::records::{Encoding, Entry, ReadError};

#[derive(Clone, Copy)]
pub(in crate::records) enum Server {
    Movesky,
    Zhongyou,
    Ourgame,
    Bare(&'static bare::Layout),
}

impl Server {
    pub(super) fn of(head: &[u8]) -> Option<Server> {
        match head {
            _ if head.starts_with(zhongyou::MAGIC) => Some(Server::Zhongyou),
            _ if head.starts_with(ourgame::MAGIC) => Some(Server::Ourgame),
            _ if movesky::starts(head) => Some(Server::Movesky),
            _ => bare::LAYOUTS.iter().find(|layout| layout.fits(head)).map(Server::Bare),
        }
    }

    /// Reads the `number`th game of its file.
    pub(in crate::records) fn read(
        self,
        input: Input,
        encoding: Option<Encoding>,
        number: usize,
    ) -> Result<Entry, ReadError> {
        let (mut bytes, mut draft) = (Vec::new(), Draft::new(number));
        input.take(limits::RECORD_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(|error| ReadError::io(&error))?;
        if bytes.len() > limits::RECORD_BYTES {
            return Err(Limit::Record.exceeded(number));
        }
        let rest = match self {
            Server::Movesky => movesky::parse(&bytes, encoding, &mut draft),
            Server::Zhongyou => zhongyou::parse(&bytes, &mut draft),
            Server::Ourgame => ourgame::parse(&bytes, encoding, &mut draft),
            Server::Bare(layout) => layout.parse(&bytes, &mut draft),
        };
        let rest = rest.ok_or_else(|| ReadError::new(number, "the record is damaged, or breaks off"))?;
        if Server::of(rest).is_some() || super::nodes::holds_game(rest) {
            draft.add_flaw(ReadError::new(number, "another file is joined on after the record; give it by itself"));
        }
        draft.resolve()
    }
}
