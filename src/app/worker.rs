//! The thread that runs the model, so that a slow step never freezes the window.

use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::notices::Notice;
pub(super) use super::stage::Report;
use super::stage::Stage;
use crate::timeline::Timeline;

type Order = Box<dyn FnOnce(&mut Stage) + Send>;

/// With nothing to do, it sleeps until the next order.
fn serve(mut stage: Stage, inbox: &Receiver<Order>, outbox: &Sender<Report>, spent: &Receiver<Report>) {
    let (mut orders, mut reported) = (0, 0);
    loop {
        let next = if stage.is_settled() && orders == reported {
            inbox.recv().or(Err(TryRecvError::Disconnected))
        } else {
            inbox.try_recv()
        };
        match next {
            Ok(order) => {
                order(&mut stage);
                orders += 1;
            }
            Err(TryRecvError::Disconnected) => return stage.stop_recording(),
            Err(TryRecvError::Empty) => {
                spent.try_iter().for_each(drop);
                stage.work();
                // A frame is made only when the window has asked for something, or when the work is done.
                if orders > reported || stage.is_settled() {
                    _ = outbox.send(stage.report(orders));
                    reported = orders;
                }
            }
        }
    }
}

pub(super) struct Worker {
    orders: Option<Sender<Order>>,
    pub(super) sent: u64,
    /// The number of the last order that made the run jump, and whether that may lead into the past.
    jump: (u64, bool),
    reports: Receiver<Report>,
    /// Old reports go back, since freeing a large one takes time too.
    spent: Sender<Report>,
    pub(super) report: Report,
    thread: Option<JoinHandle<()>>,
}

impl Worker {
    pub(super) fn new(timeline: Timeline) -> Self {
        let mut stage = Stage::new(timeline);
        let ((orders, inbox), (outbox, reports), (spent, bin)) = (channel(), channel(), channel());
        let report = stage.report(0);
        let thread = std::thread::spawn(move || serve(stage, &inbox, &outbox, &bin));
        Self { orders: Some(orders), sent: 0, jump: (0, false), reports, spent, report, thread: Some(thread) }
    }

    pub(super) fn send(&mut self, order: impl FnOnce(&mut Stage) + Send + 'static) {
        self.sent += u64::from(self.orders.as_ref().is_some_and(|orders| orders.send(Box::new(order)).is_ok()));
    }

    /// Gives an order that makes the run jump: to its end, or perhaps into its past.
    pub(super) fn jump(&mut self, into_past: bool, order: impl FnOnce(&mut Stage) + Send + 'static) {
        self.send(order);
        self.jump = (self.sent, into_past);
    }

    /// Whether the run has been further than where it is, or is about to be.
    pub(super) fn is_in_past(&self) -> bool {
        if self.has_obeyed(self.jump.0) { self.report.in_past } else { self.jump.1 }
    }

    pub(super) fn has_died(&self) -> bool {
        self.thread.as_ref().is_some_and(JoinHandle::is_finished)
    }

    /// Gives an order whose answer comes later.
    pub(super) fn ask<T: Send + 'static>(
        &mut self,
        question: impl FnOnce(&mut Stage) -> T + Send + 'static,
    ) -> Receiver<T> {
        let (reply, answer) = channel();
        self.send(move |stage| _ = reply.send(question(stage)));
        answer
    }

    /// Whether the report takes account of every order.
    pub(super) fn is_current(&self) -> bool {
        self.has_obeyed(self.sent)
    }

    pub(super) fn has_obeyed(&self, orders: u64) -> bool {
        self.report.orders >= orders
    }

    /// Takes the newest report, waiting up to `patience` for one that is current. Returns any notices.
    pub(super) fn receive(&mut self, patience: Duration) -> Vec<Notice> {
        // One that takes longer than that to make is not worth waiting for.
        let patience = if self.report.cost > patience { Duration::ZERO } else { patience };
        let (deadline, mut notices) = (Instant::now() + patience, Vec::new());
        loop {
            let wait =
                if self.is_current() { Duration::ZERO } else { deadline.saturating_duration_since(Instant::now()) };
            let Ok(mut report) = self.reports.recv_timeout(wait) else { return notices };
            notices.append(&mut report.notices);
            _ = self.spent.send(std::mem::replace(&mut self.report, report));
        }
    }
}

/// Waits for the thread, so that a video being recorded is finished and not lost.
impl Drop for Worker {
    fn drop(&mut self) {
        self.orders = None;
        self.thread.take().map(JoinHandle::join);
    }
}
