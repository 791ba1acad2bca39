//! Unpacking pages is half of the work, so threads that would wait for the decoder do it ahead of time.

use std::sync::Mutex;

use parquet::column::page::{Page, PageReader};
use parquet::errors::{ParquetError, Result};

use crate::source::turns::lock;

/// No page is unpacked early while a larger one than this is in use, which bounds the memory.
const LARGEST: usize = 16 << 20;

/// A page, or `None` after the last, and whether a row ends with it.
type Unpacked = Result<(Option<Page>, bool)>;

/// The pages of one column of a row group.
pub(super) struct Ahead(Mutex<State>);

struct State {
    pages: Box<dyn PageReader>,
    next: Option<Unpacked>,
    last_size: usize,
}

impl Ahead {
    pub fn new(pages: Box<dyn PageReader>) -> Self {
        Self(Mutex::new(State { pages, next: None, last_size: 0 }))
    }

    /// Unpacks the next page, unless that is done or under way. Returns whether it did.
    pub fn prepare(&self) -> bool {
        let state = self.0.try_lock().ok().filter(|state| state.next.is_none() && state.last_size <= LARGEST);
        state.map(|mut state| state.next = Some(state.unpack())).is_some()
    }

    pub fn take(&self) -> Unpacked {
        let mut state = lock(&self.0);
        state.next.take().unwrap_or_else(|| state.unpack())
    }
}

impl State {
    fn unpack(&mut self) -> Unpacked {
        let unpack = std::panic::AssertUnwindSafe(|| {
            let page = self.pages.get_next_page()?;
            self.last_size = page.as_ref().map_or(0, |page| page.buffer().len());
            Ok((page, self.pages.at_record_boundary()?))
        });
        std::panic::catch_unwind(unpack).unwrap_or_else(|_| Err(ParquetError::General("bad page".into())))
    }
}
