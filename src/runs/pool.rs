//! Tasks done on several threads, with the results in the tasks' order and in bounded memory.

use std::sync::{Arc, Mutex};
use std::thread;

use anyhow::Context;
use crossbeam_channel::bounded;

/// How many results each thread may finish ahead of a slow one.
const LEAD: usize = 64;
const STACK_BYTES: usize = 16 << 20;

/// Runs `work` on each task, on a thread for each of `workers`. A result is yielded without waiting for the next task.
///
/// The threads are never joined, since one may be blocked on input that will not come. They end once the results are
/// dropped.
pub(crate) fn map_in_order<Worker: Send + 'static, Task, Done: Send + 'static>(
    workers: Vec<Worker>,
    tasks: impl Iterator<Item = Task> + Send + 'static,
    work: impl Fn(&mut Worker, Task) -> Done + Send + Sync + 'static,
) -> anyhow::Result<impl Iterator<Item = anyhow::Result<Done>>> {
    let (queue, places) = bounded(LEAD * workers.len());
    let shared = Arc::new((Mutex::new(tasks.fuse()), queue, work));
    for mut worker in workers {
        let shared = Arc::clone(&shared);
        let run = move || {
            let (tasks, queue, work) = &*shared;
            // A task takes its place in the queue under the lock, which is what keeps the order.
            let take = || {
                let mut tasks = tasks.lock().ok()?;
                let (result, place) = bounded(1);
                let task = tasks.next()?;
                queue.send(place).ok().map(|()| (task, result))
            };
            while take().is_some_and(|(task, result)| result.send(work(&mut worker, task)).is_ok()) {}
        };
        thread::Builder::new().stack_size(STACK_BYTES).spawn(run).context("cannot start a thread")?;
    }
    Ok(places.into_iter().map(|place| place.recv().context("a thread failed")))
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
    fn only_a_bounded_number_of_tasks_is_taken_ahead() {
        let taken = Arc::new(AtomicUsize::new(0));
        let counter = Arc::clone(&taken);
        let endless = std::iter::repeat_with(move || counter.fetch_add(1, SeqCst));
        for task in map_in_order(vec![(); 3], endless, |(), task| task).unwrap().take(5_000) {
            assert!(taken.load(SeqCst) <= task.unwrap() + 3 * LEAD + 2);
        }
    }
}
