//! The library's services. Each takes its request as JSON, and gives a [`Reply`].

use std::path::PathBuf;

use merels::Style;
use merels::internals::{self, Folder};
use merels::service::{self, Playtest, Stage};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::crossing::{Done, Reply, json, parsed, reply};
use crate::game::{Game, Pairs, language};
use crate::job::Job;
use crate::position::Position;

#[pyfunction]
pub fn games(code: &str) -> Done<String> {
    json(&service::list_in(&language(code)?))
}

#[derive(FromPyObject)]
pub enum Checkable<'py> {
    Loaded(PyRef<'py, Game>),
    /// A name and options, which need not load.
    Named(String, Pairs),
}

#[pyfunction]
pub fn check(py: Python, game: Checkable, request: &str, job: Job) -> Done<Reply> {
    let game = match game {
        Checkable::Loaded(game) => Ok(game.0.clone()),
        Checkable::Named(name, options) => Err((name, options)),
    };
    job.run(py, |monitor| {
        let game = game.or_else(|(name, options)| internals::load(&name, &options));
        let checked = service::check(&game, &parsed(request)?, monitor)?;
        Ok((json(&checked)?, format!("{}{checked}", internals::report_findings(&checked))))
    })
}

#[pyfunction]
pub fn perft(py: Python, position: &Position, request: &str, job: Job) -> Done<Reply> {
    job.run(py, |monitor| reply(&service::perft(&position.0, &parsed(request)?, monitor)?))
}

#[pyfunction]
pub fn why(py: Python, position: &Position, text: &str) -> Done<Reply> {
    Job::SHORT.run(py, |_| reply(&service::why(&position.0, text)?))
}

/// With the report as a web page.
type Report = (Reply, String);

fn report(playtest: &Playtest) -> Done<Report> {
    Ok(((json(playtest)?, playtest.to_text(Style::default())), playtest.to_html()))
}

#[pyfunction]
pub fn simulate(py: Python, start: &Position, request: &str, job: Job) -> Done<Report> {
    let starts = std::slice::from_ref(&start.0);
    job.run(py, |monitor| report(&service::simulate(starts, &parsed(request)?, monitor)?))
}

#[pyfunction]
pub fn play_portion(
    py: Python,
    start: &Position,
    request: &str,
    games: (u64, u64),
    job: Job,
) -> Done<String> {
    job.run(py, |monitor| {
        json(&internals::play_portion(&start.0, &parsed(request)?, games.0..games.1, monitor)?)
    })
}

#[pyfunction]
pub fn join_portions(start: &Position, request: &str, portions: Vec<String>) -> Done<Report> {
    let portions = portions.iter().map(|text| parsed(text)).collect::<Done<_>>()?;
    report(&internals::join_portions(&start.0, &parsed(request)?, portions)?)
}

/// Whether to fold symmetries, the most bytes to use, and a folder of tables.
type Means = (bool, Option<usize>, Option<PathBuf>);

#[pyfunction]
pub fn solve(py: Python, position: &Position, means: Means, job: Job) -> Done<Reply> {
    let (position, (symmetry, memory, folder)) = (&position.0, means);
    job.run(py, |monitor| {
        let request = internals::solve_request(symmetry, memory);
        let solved = match folder.as_deref().map(Folder::at) {
            Some(store) => service::solve_by_tables(position, store, &request, monitor, drop),
            None => service::solve(position, &request, monitor),
        };
        match solved {
            Err(error) if error.code() == "has-dice" => {
                reply(&service::solve_with_dice(position, &request, monitor)?)
            }
            solved => reply(&solved?),
        }
    })
}

#[pyfunction]
pub fn endgames(py: Python, game: &Game, pieces: u8, means: Means, job: Job) -> Done<Reply> {
    let (symmetry, memory, folder) = means;
    job.run(py, |monitor| {
        let (request, store) =
            (internals::solve_request(symmetry, memory), folder.as_deref().map(Folder::at));
        reply(&service::endgames(&game.0, pieces.into(), store, &request, monitor, drop)?)
    })
}

#[pyfunction]
pub fn diff(
    py: Python,
    first: &Position,
    second: &Position,
    names: [String; 2],
    request: &str,
    job: Job,
) -> Done<Reply> {
    job.run(py, |monitor| {
        let found = service::diff([&first.0, &second.0], &parsed(request)?, monitor)?;
        let mut words = found.to_text([&names[0], &names[1]], Style::default());
        words.extend(found.failure().as_ref().map(internals::report));
        Ok((json(&found)?, words))
    })
}

/// Each stage is added to `stages` with its weights, so that they outlast an interruption.
#[pyfunction]
pub fn learn(
    py: Python,
    game: &Game,
    parent: Option<&[u8]>,
    request: &str,
    stages: Py<PyList>,
    job: Job,
) -> Done<(Reply, Vec<u8>)> {
    let keep = |stage: &Stage, weights: &[u8]| {
        _ = json(stage).map(|stage| Python::attach(|py| stages.bind(py).append((stage, weights))));
    };
    job.run(py, |monitor| {
        let learnt = service::learn(&game.0, parent, &parsed(request)?, monitor, keep)?;
        Ok(((json(&learnt)?, learnt.contest.to_string()), learnt.weights))
    })
}

#[pyfunction]
pub fn replay(
    py: Python,
    file: &[u8],
    game: Option<&Game>,
    request: &str,
    job: Job,
) -> Done<String> {
    let game = game.map(|it| &it.0);
    job.run(py, |monitor| json(&service::replay(file, game, &parsed(request)?, monitor)?))
}

#[pyfunction]
pub fn convert(
    py: Python,
    file: &[u8],
    format: &str,
    game: Option<&Game>,
    request: &str,
    job: Job,
) -> Done<String> {
    let game = game.map(|it| &it.0);
    job.run(py, |monitor| {
        json(&service::convert(file, parsed(format)?, game, &parsed(request)?, monitor)?)
    })
}

#[pyfunction]
pub fn format(py: Python, name: &str, text: &str) -> Done<String> {
    Job::SHORT.run(py, |_| Ok(service::format(name, text)?))
}

#[pyfunction]
pub fn explain(code: &str) -> Done<String> {
    Ok(service::explain(code)?)
}

#[pyfunction]
pub fn starter(title: &str, parent: Option<(PyRef<Game>, String)>) -> String {
    service::starter(title, parent.as_ref().map(|(game, name)| (&game.0, name.as_str())))
}
