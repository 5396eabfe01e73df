//! Does the runs, one on each core. Each is a `thigmo run` of its own, so that one which crashes or runs out of memory
//! takes no other with it.

use std::fmt;
use std::fs;
use std::io::{self, BufRead, BufReader, PipeReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::folder::{Desk, Sweep};
use super::shard::Shard;
use crate::error::{Error, Result};
use crate::files::write_failed;
use crate::units::duration_text;

/// Where this is set, a command prints its share done now and then, and ends when nobody reads it any longer.
pub(crate) const PROGRESS_VARIABLE: &str = "THIGMO_TELL_PROGRESS";
const OUT: &str = "out";

#[derive(Clone)]
pub(crate) struct Pool {
    /// The thigmo program.
    pub(crate) program: PathBuf,
    pub(crate) cores: usize,
    /// The population at which a run gives up. No finished run depends on it, so it is no part of a plan.
    pub(crate) max_mice: Option<u32>,
}

/// How far a shard has got.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Headway {
    pub(crate) runs: usize,
    /// These had finished before, and were not done again.
    pub(crate) earlier: usize,
    pub(crate) done: usize,
    pub(crate) failed: usize,
    /// The sum of the shares done of the runs under way.
    under_way: f64,
    elapsed_s: f64,
}

impl Headway {
    pub(crate) fn share(&self) -> f64 {
        ((self.done + self.failed) as f64 + self.under_way) / self.runs.max(1) as f64
    }

    fn left_s(&self) -> Option<f64> {
        let so_far = (self.done + self.failed - self.earlier) as f64 + self.under_way;
        (so_far > 0.0).then(|| self.elapsed_s * ((self.runs - self.earlier) as f64 - so_far) / so_far)
    }
}

impl fmt::Display for Headway {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} of {} runs done", self.done, self.runs)?;
        if self.failed > 0 {
            write!(f, ", {} failed", self.failed)?;
        }
        match self.left_s() {
            Some(left_s @ ..90.0) => write!(f, ", about {left_s:.0} s left"),
            Some(left_s @ ..5400.0) => write!(f, ", about {:.0} min left", left_s / 60.0),
            Some(left_s) => write!(f, ", about {:.1} h left", left_s / 3600.0),
            None => Ok(()),
        }
    }
}

/// What is heard from a run.
enum News {
    Share(f64),
    /// With whatever else it printed.
    Ended(String),
}

struct Running {
    run: usize,
    share: f64,
    child: Child,
    work: TempDir,
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

impl Pool {
    /// This program, on every core unless told otherwise.
    pub(crate) fn new(cores: Option<usize>) -> Self {
        Self {
            program: std::env::current_exe().unwrap_or_else(|_| "thigmo".into()),
            cores: crate::parallel::cores(cores),
            max_mice: None,
        }
    }

    /// The flag for that limit, if there is one, which `run` and `sweep` both take.
    pub(super) fn limit_flag(&self) -> Option<String> {
        self.max_mice.map(|count| format!("--max-mice={count}"))
    }

    /// Does each run of the shard that has not finished, until `go_on` returns false.
    pub(crate) fn work(&self, sweep: &Sweep, shard: Shard, mut go_on: impl FnMut(&Headway) -> bool) -> Result<Headway> {
        let desk = sweep.claim(&format!("{}-of-{}", shard.nth, shard.of))?;
        let mut waiting =
            Vec::from_iter((0..sweep.design.runs()).filter(|&run| Shard::holding(run, shard.of) == shard));
        let runs = waiting.len();
        waiting.retain(|&run| sweep.summary(run).is_none());
        // Going seed by seed, the first runs are a fair sample of the cost, and of the results.
        waiting.sort_by_key(|&run| std::cmp::Reverse((sweep.design.seed_of(run), run)));
        let mut headway =
            Headway { runs, earlier: runs - waiting.len(), done: runs - waiting.len(), ..Headway::default() };
        let threads = (self.cores / waiting.len().max(1)).max(1);
        let ((tell, news), started, mut running) = (mpsc::channel(), Instant::now(), Vec::<Running>::new());
        let mut failure: Option<(usize, Error)> = None;
        loop {
            headway.under_way = running.iter().map(|it| it.share).sum();
            headway.elapsed_s = started.elapsed().as_secs_f64();
            // Ctrl-C reaches the runs too, and that is no failure of theirs.
            if !go_on(&headway) {
                return Ok(headway);
            }
            if let Some((run, error)) = failure.take() {
                sweep.note_failure(run, &error.to_string())?;
                headway.failed += 1;
            }
            if let Some(run) = waiting.pop_if(|_| running.len() < self.cores) {
                let started = self.start(sweep, run, threads, &desk, tell.clone());
                failure = started.map(|it| running.push(it)).err().map(|error| (run, error));
                continue;
            }
            if running.is_empty() {
                return Ok(headway);
            }
            let Ok((run, heard)) = news.recv_timeout(Duration::from_millis(100)) else { continue };
            let Some(place) = running.iter().position(|it| it.run == run) else { continue };
            match heard {
                News::Share(share) => running[place].share = share,
                News::Ended(said) => {
                    failure = running.swap_remove(place).finish(sweep, &said).err().map(|error| (run, error));
                    headway.done += usize::from(failure.is_none());
                }
            }
        }
    }

    fn start(
        &self,
        sweep: &Sweep,
        run: usize,
        threads: usize,
        desk: &Desk,
        tell: Sender<(usize, News)>,
    ) -> Result<Running> {
        let (plan, work) = (sweep.design.plan(), desk.scratch()?);
        let level = work.path().join("level.ron");
        fs::write(&level, sweep.design.level_of(run)?.to_ron_in_full()).map_err(|error| write_failed(&level, error))?;
        let mut command = Command::new(&self.program);
        command.arg("run").arg(level).arg("--out").arg(work.path().join(OUT));
        command.args(["--for", &duration_text(plan.duration_s), "--threads", &threads.to_string()]);
        command.args(["--sample", &plan.sample_text(), "--tracks", plan.tracks.name()]).args(self.limit_flag());
        let spawned = io::pipe().and_then(|(output, input)| {
            command.env(PROGRESS_VARIABLE, "1").stdin(Stdio::null()).stdout(input.try_clone()?).stderr(input);
            std::thread::Builder::new().spawn(move || listen(output, |news| _ = tell.send((run, news))))?;
            command.spawn()
        });
        let child =
            spawned.map_err(|error| Error::other(format!("cannot start it: {error}")).in_file(&self.program))?;
        Ok(Running { run, share: 0.0, child, work })
    }
}

impl Running {
    fn finish(mut self, sweep: &Sweep, said: &str) -> Result<()> {
        let status = self.child.wait().map_err(|error| Error::other(error.to_string()))?;
        match status.code() {
            Some(0) => sweep.keep(self.run, &self.work.path().join(OUT)),
            Some(_) => {
                sweep.keep_stopped(self.run, &self.work.path().join(OUT))?;
                // The way out that it offers is for a run on its own.
                Err(Error::other(said.rsplit("error: ").next().and_then(|it| it.split("; ").next()).unwrap_or(said)))
            }
            None => Err(Error::other(format!("it was killed ({status}), perhaps for want of memory{said}"))),
        }
    }
}

fn listen(output: PipeReader, tell: impl Fn(News)) {
    let mut said = String::new();
    for line in BufReader::new(output).split(b'\n').map_while(io::Result::ok) {
        let line = String::from_utf8_lossy(&line);
        match line.trim().parse() {
            Ok(share) => tell(News::Share(share)),
            Err(_) if said.len() < 2000 && !line.starts_with("note:") => said = format!("{said} {}", line.trim()),
            Err(_) => {}
        }
    }
    tell(News::Ended(said));
}
