//! Work on all cores, with the results in a fixed order.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

use indicatif::ProgressBar;

/// Does `work` on all cores, and calls `finish` on this thread in the order of `items`.
pub fn in_parallel<I: Sync, T: Send>(
    items: &[I],
    work: impl Fn(&I) -> T + Sync,
    mut finish: impl FnMut(T),
) {
    /// What the main thread usually has, so that a file fares the same alone and in company.
    const STACK: usize = 8 << 20;
    let next = AtomicUsize::new(0);
    let (sender, receiver) = mpsc::channel();
    let worker = |sender: mpsc::Sender<_>| {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let mut results = indices.map_while(|index| Some((index, work(items.get(index)?))));
        let _ = results.try_for_each(|result| sender.send(result));
    };
    std::thread::scope(|scope| {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        for sender in std::iter::repeat_n(sender, cores.min(items.len())) {
            let spare = sender.clone();
            if std::thread::Builder::new()
                .stack_size(STACK)
                .spawn_scoped(scope, || worker(sender))
                .is_err()
            {
                worker(spare);
            }
        }
        // The bar draws nothing unless standard error is a terminal.
        let bar = ProgressBar::new(items.len() as u64);
        let mut early = BTreeMap::new();
        let mut due = 0;
        for (index, result) in receiver {
            early.insert(index, result);
            while let Some(result) = early.remove(&due) {
                bar.suspend(|| finish(result));
                due += 1;
            }
            bar.inc(1);
        }
        bar.finish_and_clear();
    });
}
