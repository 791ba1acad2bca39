//! read -> batch -> verdict -> evidence -> print, on every thread at once.
//!
//! The same threads serve the whole run. Each takes a chunk through all the stages, so its bytes stay in that
//! core's cache. A chunk whose boards take long is cut into **parts**, which all threads share. Two stages go in
//! the order of the input: the lookup of duplicates, and the output.

mod judging;
mod order;
mod output;
mod queue;

use std::io;
use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use sudoku_check_read::{Chunk, Error, Options, Reader};
use sudoku_check_report::{Comparison, Judge};

use crate::arguments::Arguments;
use crate::duplicates::{Keys, Repeats, Seen};
use crate::input::{self, Input, Step};
use crate::outcome::Outcome;
use crate::print::{Printer, shares_row};
use crate::progress::Progress;
use crate::remark::Remark;
use crate::threads::Threads;
use order::{InOrder, Place};
use output::{Event, Output};
use queue::{Queue, Task};

/// Checks every input. An error means that the output could not be written.
pub fn check_all(arguments: &Arguments) -> io::Result<Outcome> {
    let threads = Threads::new(arguments.threads());
    let (judge, progress) = (arguments.judge(threads), Progress::new(threads));
    let comparison = arguments.duplicates.map(|sameness| Comparison::new(sameness, &judge, arguments.budget));
    let printer = Printer::new(arguments, &judge, comparison.as_ref());
    let pipeline = Pipeline {
        arguments,
        options: arguments.read_options(),
        judge: &judge,
        comparison: comparison.as_ref(),
        printer: &printer,
        progress: &progress,
        threads,
        queue: Queue::new(input::steps(arguments), arguments.threads()),
        lookups: Mutex::default(),
        output: Mutex::new((InOrder::default(), Output::new(arguments, &printer, &progress))),
    };
    progress.watch(arguments, || pipeline.run())?;
    let (order, output) = &mut *lock(&pipeline.output);
    // Work that was lost must never pass for work that was done.
    if !pipeline.queue.ends_at(order.next()) {
        return Err(io::Error::other("some input was left unchecked, which is a bug"));
    }
    Ok(Outcome::of(&output.finish()?, arguments.strict))
}

struct Pipeline<'a> {
    arguments: &'a Arguments,
    options: Options,
    judge: &'a Judge,
    comparison: Option<&'a Comparison>,
    printer: &'a Printer<'a>,
    progress: &'a Progress,
    threads: &'a Threads,
    queue: Queue<'a>,
    lookups: Mutex<(InOrder<Keyed<'a>>, Seen)>,
    output: Mutex<(InOrder<Event<'a>>, Output<'a>)>,
}

/// An input that is being read.
struct Open<'a> {
    step: u64,
    input: Arc<Input<'a>>,
    reader: Reader,
    /// The bytes of the input that its chunks so far stand for.
    claimed: AtomicU64,
}

/// A chunk that has been read.
struct Loaded<'a> {
    place: Place,
    input: Arc<Input<'a>>,
    chunk: Chunk,
    /// The bytes of the input that it stands for.
    weight: u64,
    repeats: Repeats,
}

/// A chunk with the keys of its boards, or `None` for the end of a step.
type Keyed<'a> = Option<(Loaded<'a>, Keys)>;

/// A run of a chunk's records.
struct Part<'a> {
    loaded: Arc<Loaded<'a>>,
    records: Range<usize>,
}

impl Part<'_> {
    fn is_last(&self) -> bool {
        self.records.end == self.loaded.chunk.len()
    }

    /// Where it starts, and where what follows it does.
    fn span(&self) -> (Place, Place) {
        let at = |record| Place { record, ..self.loaded.place };
        (at(self.records.start), if self.is_last() { at(0).next_chunk() } else { at(self.records.end) })
    }
}

/// What a thread keeps from one task to the next.
#[derive(Default)]
struct Worker {
    /// Buffers to use again.
    chunk: Chunk,
    text: Vec<u8>,
    /// How far it has seen the output come.
    written: Place,
}

impl<'a> Pipeline<'a> {
    fn run(&self) -> io::Result<()> {
        let work = || {
            let result = panic::catch_unwind(AssertUnwindSafe(|| self.work()));
            let result = result.unwrap_or_else(|_| Err(io::Error::other("a thread failed, which is a bug")));
            result.inspect_err(|_| self.queue.cancel())
        };
        thread::scope(|scope| {
            // If the system allows fewer threads, those do the work.
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
            let others: Vec<_> = (1..self.arguments.threads()).map_while(spawn).collect();
            work()?;
            others.into_iter().flat_map(|other| other.join()).collect()
        })
    }

    fn work(&self) -> io::Result<()> {
        let (mut worker, mut after) = (Worker::default(), None);
        while let Some(task) = self.queue.next(after) {
            self.threads.busy_with(|| match task {
                Task::Start(number, step) => self.start(Place::of(number, 0), step, &mut worker),
                Task::Read(open) => self.read(&open, &mut worker),
                Task::Judge(part) => self.judge(part, &mut worker),
            })?;
            after = Some(worker.written);
        }
        Ok(())
    }

    fn start(&self, place: Place, step: Step<'a>, worker: &mut Worker) -> io::Result<()> {
        let event = match step {
            Step::Read(input) => match self.open(&input) {
                Ok(reader) => {
                    let open = Open { step: place.step, input: input.into(), reader, claimed: 0.into() };
                    return self.read(&open.into(), worker);
                }
                Err(error) => {
                    self.progress.add(input.size().unwrap_or(0), 0);
                    *error
                }
            },
            Step::Fail(input, why) => Event::Failed(Remark::error(&input, why)),
            Step::Begin => Event::Begin,
            Step::End(input, why) => Event::End(Remark::error(&input, why.into())),
            Step::AlsoChecked => Event::AlsoChecked,
        };
        self.end_step(place, event, worker)
    }

    /// What `--explain` says of a directory's file that is skipped for this error.
    fn skip_note(&self, input: &Input<'_>, error: &Error) -> Option<Remark> {
        self.arguments.explain.then(|| Remark::note(input, format!("skipped: {}", error.problem().cause())))
    }

    /// The reader, or what becomes of a file that has none.
    fn open(&self, input: &Input<'a>) -> Result<Reader, Box<Event<'a>>> {
        let open = |input: &Input<'_>, options| {
            input.open(options).map_err(|error| {
                Box::new(match input.is_skipped_for(&error) {
                    true => Event::Skipped(self.skip_note(input, &error)),
                    false => Event::Failed(Remark::of(input, &error)),
                })
            })
        };
        let reader = open(input, &self.options)?;
        Ok(match self.arguments.answers.as_deref().filter(|_| !input.against) {
            Some(path) => {
                reader.with_answers(open(&Input::at(path, false), &self.arguments.answers_options())?)
            }
            None => reader,
        })
    }

    fn read(&self, open: &Arc<Open<'a>>, worker: &mut Worker) -> io::Result<()> {
        let got_chunk = open.reader.read(&mut worker.chunk);
        let claim = |upto: u64| upto.saturating_sub(open.claimed.fetch_max(upto, Relaxed));
        let (consumed, size) = open.reader.progress();
        let weight = if got_chunk { claim(consumed) } else { 0 };
        if let Some(end) = self.queue.has_read(open, got_chunk) {
            self.progress.add(claim(size.unwrap_or(consumed)), 0);
            self.end_step(end, Event::Read, worker)?;
        }
        if !got_chunk {
            return Ok(());
        }
        let (chunk, input) = (std::mem::take(&mut worker.chunk), open.input.clone());
        let place = Place::of(open.step, chunk.sequence());
        let loaded = Loaded { place, input, chunk, weight, repeats: Repeats::default() };
        match self.comparison {
            Some(comparison) => {
                let keys = Keys::of(&loaded.chunk, comparison, self.arguments.draws_disguises());
                self.look_up(place, place.next_chunk(), Some((loaded, keys)), worker)
            }
            None => self.split(loaded, worker),
        }
    }

    fn end_step(&self, place: Place, event: Event<'a>, worker: &mut Worker) -> io::Result<()> {
        self.write(place, place.next_step(), event, worker)?;
        self.comparison.map_or(Ok(()), |_| self.look_up(place, place.next_step(), None, worker))
    }

    /// Finds the duplicates of each chunk whose turn has come, and passes it on.
    fn look_up(&self, start: Place, end: Place, keyed: Keyed<'a>, worker: &mut Worker) -> io::Result<()> {
        let ready: Vec<_> = {
            let (order, seen) = &mut *lock(&self.lookups);
            let look_up = |(loaded, keys): (Loaded<'a>, Keys)| Loaded {
                repeats: seen.look_up(&keys, &loaded.input, loaded.place.step),
                ..loaded
            };
            order.put(start, end, keyed).flatten().map(look_up).collect()
        };
        ready.into_iter().try_for_each(|loaded| self.split(loaded, worker))
    }

    /// Judges the first part of a chunk, which is usually all of it, and leaves the others to any thread.
    fn split(&self, loaded: Loaded<'a>, worker: &mut Worker) -> io::Result<()> {
        let (length, size, loaded) = (loaded.chunk.len(), self.part_size(&loaded), Arc::new(loaded));
        // A row is printed whole, so its records stay together.
        let part_from = |start: usize| {
            let end = (start.saturating_add(size)..length).find(|&end| !shares_row(&loaded.chunk, end));
            Part { loaded: loaded.clone(), records: start..end.unwrap_or(length) }
        };
        let after = |part: &Part<'a>| (!part.is_last()).then(|| part_from(part.records.end));
        let first = part_from(0);
        if let Some(second) = after(&first) {
            self.queue.share(std::iter::successors(Some(second), after));
        }
        drop(loaded);
        self.judge(first, worker)
    }

    fn judge(&self, part: Part<'a>, worker: &mut Worker) -> io::Result<()> {
        let judged = self.judged(&part, std::mem::take(&mut worker.text))?;
        let ((start, end), Part { loaded, records }) = (part.span(), part);
        let share = |record: usize| loaded.weight * record as u64 / loaded.chunk.len().max(1) as u64;
        let weight =
            if records.is_empty() { loaded.weight } else { share(records.end) - share(records.start) };
        self.progress.add(weight, records.len() as u64);
        self.write(start, end, Event::Judged(judged), worker)?;
        if let Some(loaded) = Arc::into_inner(loaded) {
            worker.chunk = loaded.chunk;
        }
        Ok(())
    }

    fn write(&self, start: Place, end: Place, event: Event<'a>, worker: &mut Worker) -> io::Result<()> {
        let (order, output) = &mut *lock(&self.output);
        order.put(start, end, event).try_for_each(|event| output.take(event))?;
        output.lend_buffer(&mut worker.text);
        worker.written = order.next();
        Ok(())
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
