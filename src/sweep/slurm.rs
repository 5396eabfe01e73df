//! Hands a sweep to Slurm: a job array whose tasks are its shards, and then a job that merges them.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use super::folder::{SLURM, Sweep};
use super::pool::Pool;
use super::shard::{Shard, numbers_text};
use crate::error::{Error, Result};
use crate::files::{Draft, shell_word};

const USUAL_TASKS: usize = 100;

/// Slurm's numbers for what was submitted.
pub(crate) struct Submitted {
    pub(crate) array: String,
    pub(crate) tasks: usize,
    pub(crate) merge: String,
}

/// Submits the shards that have runs to do, or returns `None` if none has. `options` go to `sbatch` as they are.
pub(crate) fn submit(
    sweep: &Sweep,
    pool: &Pool,
    tasks: Option<usize>,
    options: &[String],
) -> Result<Option<Submitted>> {
    let shards = tasks.unwrap_or(USUAL_TASKS).min(sweep.design.runs());
    let to_do = (0..sweep.design.runs()).filter(|&run| sweep.summary(run).is_none());
    let tasks = Vec::from_iter(BTreeSet::from_iter(to_do.map(|run| Shard::holding(run, shards).nth)));
    if tasks.is_empty() {
        return Ok(None);
    }
    // The scripts run in the sweep's folder, so its name is never read by a shell.
    let (thigmo, cores) = (quoted(&pool.program)?, pool.cores);
    let limit = pool.limit_flag().map_or(String::new(), |flag| format!(" {flag}"));
    let array = format!(
        "#!/bin/sh\n\
         #SBATCH --job-name=thigmo\n\
         #SBATCH --array={}\n\
         #SBATCH --cpus-per-task={cores}\n\
         exec {thigmo} sweep --out . --threads {cores}{limit} --shard \"$SLURM_ARRAY_TASK_ID/{shards}\"\n",
        numbers_text(&tasks).join(",")
    );
    let merge = format!(
        "#!/bin/sh\n\
         #SBATCH --job-name=thigmo-merge\n\
         exec {thigmo} sweep --out . --merge\n"
    );
    for (name, script) in [("array.sh", array), ("merge.sh", merge)] {
        Draft::holding(&sweep.path.join(SLURM).join(name), script.as_bytes())?.finish()?;
    }
    let logs = log_pattern(&sweep.path.join(SLURM))?;
    let array = sbatch(sweep, "array.sh", &[&[format!("--output={logs}/%A_%a.log")], options].concat())?;
    let after = [format!("--output={logs}/%j_merge.log"), format!("--dependency=afterany:{array}")];
    let merge = sbatch(sweep, "merge.sh", &[options, &after].concat());
    let merge = merge
        .map_err(|error| Error::other(format!("the runs are job {array}, but their merge is not queued: {error}")))?;
    Ok(Some(Submitted { array, tasks: tasks.len(), merge }))
}

fn sbatch(sweep: &Sweep, script: &str, options: &[String]) -> Result<String> {
    let script = Path::new(SLURM).join(script);
    let fail = |cause: String| Error::other(cause).in_file(sweep.path.join(&script));
    let output = Command::new("sbatch").current_dir(&sweep.path).arg("--parsable").args(options).arg(&script).output();
    let output = output.map_err(|error| {
        fail(format!("written, but `sbatch` cannot be run ({}); do this on the cluster's login node", error.kind()))
    })?;
    // It prints the job's number and, after a semicolon, perhaps the cluster's name. A site may print more before.
    let said = String::from_utf8_lossy(&output.stdout);
    let job =
        said.lines().rev().filter_map(|line| line.trim().split(';').next()).find(|job| job.parse::<u64>().is_ok());
    job.filter(|_| output.status.success()).map(String::from).ok_or_else(|| {
        let why = String::from_utf8_lossy(&output.stderr);
        fail(format!("Slurm did not take it: {}; give it what it needs like `--sbatch=--partition=short`", why.trim()))
    })
}

/// Slurm reads the whole path of a log as a pattern, even the part that it adds itself.
fn log_pattern(folder: &Path) -> Result<String> {
    let whole = std::path::absolute(folder).ok().and_then(|path| path.into_os_string().into_string().ok());
    let refusal = || Error::input("Slurm cannot write logs to a path with a backslash or a stray byte; rename it");
    whole
        .filter(|path| !path.contains('\\'))
        .map(|path| path.replace('%', "%%"))
        .ok_or_else(|| refusal().in_file(folder))
}

/// As one word for the shell.
fn quoted(path: &Path) -> Result<String> {
    let refusal = || Error::input("a script cannot name this program; move it to a plainer path").in_file(path);
    path.to_str().map(|_| shell_word(path)).ok_or_else(refusal)
}
