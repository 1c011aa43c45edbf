//! Tasks done on several threads, in bounded memory. A thread that panics ends the results with an error.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};
use std::thread::{Builder, Scope};

use anyhow::Context;
use crossbeam_channel::bounded;

/// How many results each thread may finish ahead of a slow one.
const LEAD: usize = 64;
const STACK_BYTES: usize = 16 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    OfTasks,
    /// For results that must be stored the moment that they are ready.
    OfFinishing,
}

/// Runs `work` on each task, on a thread for each of `workers`. A result is yielded without waiting for the next task.
///
/// The threads are never joined, since one may be blocked on input that will not come. They end once the results are
/// dropped.
pub(crate) fn map_in_order<Worker: Send + 'static, Task, Done: Send + 'static>(
    workers: Vec<Worker>,
    tasks: impl Iterator<Item = Task> + Send + 'static,
    work: impl Fn(&mut Worker, Task) -> Done + Send + Sync + 'static,
) -> anyhow::Result<impl Iterator<Item = anyhow::Result<Done>>> {
    map(|builder, run| builder.spawn(run).map(drop), Order::OfTasks, workers, tasks, work)
}

/// The same on threads that may borrow, and that `scope` waits for.
pub(crate) fn map_scoped<'scope, Worker: Send + 'scope, Task, Done: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    order: Order,
    workers: Vec<Worker>,
    tasks: impl Iterator<Item = Task> + Send + 'scope,
    work: impl Fn(&mut Worker, Task) -> Done + Send + Sync + 'scope,
) -> anyhow::Result<impl Iterator<Item = anyhow::Result<Done>>> {
    map(|builder, run| builder.spawn_scoped(scope, run).map(drop), order, workers, tasks, work)
}

fn map<'a, Worker: Send + 'a, Task, Done: Send + 'a>(
    spawn: impl Fn(Builder, Box<dyn FnOnce() + Send + 'a>) -> io::Result<()>,
    order: Order,
    workers: Vec<Worker>,
    tasks: impl Iterator<Item = Task> + Send + 'a,
    work: impl Fn(&mut Worker, Task) -> Done + Send + Sync + 'a,
) -> anyhow::Result<impl Iterator<Item = anyhow::Result<Done>>> {
    let (queue, places) = bounded(if order == Order::OfTasks { LEAD * workers.len() } else { 0 });
    let shared = Arc::new((Mutex::new(tasks.fuse()), queue, work));
    for mut worker in workers {
        let shared = Arc::clone(&shared);
        let run = move || {
            let (tasks, queue, work) = &*shared;
            let mut do_next = || {
                let (result, place) = bounded(1);
                let mut tasks = tasks.lock().ok()?;
                let task = tasks.next()?;
                // Taking a place in the queue under the lock is what keeps the order.
                let place = if order == Order::OfTasks { queue.send(place).ok().map(|()| None)? } else { Some(place) };
                drop(tasks);
                result.send(work(&mut worker, task)).ok()?;
                place.map_or(Some(()), |place| queue.send(place).ok())
            };
            if catch_unwind(AssertUnwindSafe(|| while do_next().is_some() {})).is_err() {
                // A place that never gets its result, or a panic in the tasks would look like their end.
                let _ = queue.send(bounded(0).1);
            }
        };
        spawn(Builder::new().stack_size(STACK_BYTES), Box::new(run)).context("cannot start a thread")?;
    }
    Ok(places.into_iter().map(|place| place.recv().ok().context("a thread failed")))
}

/// Runs `work` with this many threads for its `rayon` calls.
pub(crate) fn on_threads<T: Send>(
    threads: usize,
    work: impl FnOnce() -> anyhow::Result<T> + Send,
) -> anyhow::Result<T> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build();
    pool.context("cannot start a thread")?.install(work)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;

    #[test]
    fn results_keep_the_order_though_the_first_task_ends_last() {
        let (release, released) = bounded(1);
        let results = map_in_order(vec![(); 2], 0..10, move |(), task| {
            match task {
                0 => released.recv().unwrap(),
                9 => release.send(()).unwrap(),
                _ => {}
            }
            task
        });
        assert_eq!(results.unwrap().map(Result::unwrap).collect::<Vec<_>>(), Vec::from_iter(0..10));
    }

    #[test]
    fn a_panic_in_the_tasks_or_in_the_work_is_an_error_and_not_the_end() {
        for (order, in_tasks) in
            [Order::OfTasks, Order::OfFinishing].into_iter().flat_map(|order| [(order, true), (order, false)])
        {
            let tasks = (0..10).inspect(move |&task| assert!(!in_tasks || task != 5));
            let work = move |(): &mut (), task| assert!(in_tasks || task != 5);
            let results: anyhow::Result<Vec<()>> =
                std::thread::scope(|scope| map_scoped(scope, order, vec![(); 2], tasks, work)?.collect());
            assert_eq!(results.unwrap_err().to_string(), "a thread failed");
        }
    }

    #[test]
    fn only_a_bounded_number_of_tasks_is_taken_ahead() {
        let taken = Arc::new(AtomicUsize::new(0));
        let counter = Arc::clone(&taken);
        let endless = std::iter::repeat_with(move || counter.fetch_add(1, SeqCst));
        for task in map_in_order(vec![(); 3], endless, |(), task| task).unwrap().take(5_000) {
            assert!(taken.load(SeqCst) <= task.unwrap() + 3 * LEAD + 2);
        }
    }
}
