//! Observations and batches of games, as NumPy arrays.

use std::sync::Mutex;

use merels::internals::{self, Side};
use numpy::{IntoPyArray, PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::crossing::Done;
use crate::game::Game;
use crate::job::locked;
use crate::position::{Move, Picking, Position, wrapped};

type Row<'py, T> = Bound<'py, PyArray1<T>>;
type Rows<'py> = Bound<'py, PyArray2<f32>>;
/// The rewards, which games ended, which were cut off, and the lengths of both.
type Step<'py> = (Rows<'py>, Row<'py, bool>, Row<'py, bool>, Row<'py, i64>);

#[pyclass(frozen, module = "merels._core")]
pub struct Features(internals::Features);

#[pymethods]
impl Features {
    #[new]
    fn new(game: &Game) -> Features {
        Features(internals::Features::new(&game.0))
    }

    fn names(&self) -> Vec<String> {
        self.0.names.clone()
    }

    fn bounds(&self) -> Vec<(i64, i64)> {
        self.0.bounds.clone()
    }

    fn of_position<'py>(&self, py: Python<'py>, of: &Position, is_top: bool) -> Row<'py, f32> {
        self.0.of_position(&of.0, Side::top_if(is_top)).into_pyarray(py)
    }

    fn of_move<'py>(&self, py: Python<'py>, of: &Move, is_top: bool) -> Row<'py, f32> {
        self.0.of_move(&of.0, Side::top_if(is_top)).into_pyarray(py)
    }

    fn of_picking<'py>(&self, py: Python<'py>, of: &Picking, is_top: bool) -> Done<Row<'py, f32>> {
        Ok(self.0.of_picking(&of.0, Side::top_if(is_top))?.into_pyarray(py))
    }
}

type Games<'g> = internals::Batch<'g>;

self_cell::self_cell!(
    /// The games borrow the rules of the position that they start from.
    struct Owned {
        owner: merels::Position,
        #[not_covariant]
        dependent: Games,
    }
);

#[pyclass(frozen, module = "merels._core")]
pub struct Batch(Mutex<Owned>);

impl Batch {
    fn with<T: Send>(&self, py: Python, work: impl FnOnce(&mut Games) -> T + Send) -> PyResult<T> {
        let owned = &mut *locked(&self.0)?;
        Ok(py.detach(|| owned.with_dependent_mut(|_, games| work(games))))
    }

    fn rows<'py>(
        &self,
        py: Python<'py>,
        Features(features): &Features,
        count: fn(&Games) -> usize,
        fill: fn(&Games, &internals::Features, &mut [f32]),
    ) -> PyResult<Rows<'py>> {
        let width = features.names.len();
        let numbers = self.with(py, |games| {
            let (mut numbers, length) = (Vec::new(), count(games).checked_mul(width)?);
            numbers.try_reserve_exact(length).ok()?;
            numbers.resize(length, 0.0);
            fill(games, features, &mut numbers);
            Some(numbers)
        })?;
        let numbers = numbers.ok_or_else(|| PyMemoryError::new_err("the batch is too large"))?;
        let height = numbers.len() / width;
        numbers.into_pyarray(py).reshape([height, width])
    }
}

#[pymethods]
impl Batch {
    #[new]
    fn new(start: &Position, size: usize, seed: u64, max_moves: u64) -> Done<Batch> {
        let owned = Owned::try_new(start.0.clone(), |it| Games::new(it, size, seed, max_moves))?;
        Ok(Batch(owned.into()))
    }

    fn counts<'py>(&self, py: Python<'py>) -> PyResult<Row<'py, i64>> {
        let counts = self.with(py, |games| Vec::from_iter(games.counts().map(|it| it as i64)))?;
        Ok(counts.into_pyarray(py))
    }

    fn turns<'py>(&self, py: Python<'py>) -> PyResult<Row<'py, i64>> {
        let turns = self.with(py, |games| Vec::from_iter(games.turns().map(|it| it.0 as i64)))?;
        Ok(turns.into_pyarray(py))
    }

    fn step<'py>(&self, py: Python<'py>, chosen: PyReadonlyArray1<i64>) -> Done<Step<'py>> {
        // Another thread could write to the array while the interpreter is let go.
        let chosen = chosen.as_array().to_vec();
        let size = chosen.len();
        let (mut rewards, mut lengths) = (vec![0.0; 2 * size], vec![0; size]);
        let (mut ended, mut cut_off) = (vec![false; size], vec![false; size]);
        self.with(py, |games| {
            games.step(&chosen, |game, moves, gains| {
                (ended[game], cut_off[game]) = (gains.is_some(), gains.is_none());
                lengths[game] = moves as i64;
                rewards[2 * game..][..2]
                    .copy_from_slice(&gains.unwrap_or([0; 2]).map(|it| it as f32));
            })
        })??;
        let rewards = rewards.into_pyarray(py).reshape([size, 2])?;
        Ok((rewards, ended.into_pyarray(py), cut_off.into_pyarray(py), lengths.into_pyarray(py)))
    }

    fn observe<'py>(&self, py: Python<'py>, features: &Features) -> PyResult<Rows<'py>> {
        self.rows(
            py,
            features,
            |games| games.counts().count(),
            |games, it, rows| games.observe(it, rows),
        )
    }

    fn observe_moves<'py>(&self, py: Python<'py>, features: &Features) -> PyResult<Rows<'py>> {
        self.rows(
            py,
            features,
            |games| games.counts().sum(),
            |games, it, rows| games.observe_moves(it, rows),
        )
    }

    fn look_at(&self, py: Python, index: usize) -> Done<(Position, Vec<Move>)> {
        let (position, moves) = self.with(py, |games| games.look_at(index))??;
        Ok((Position(position), wrapped(moves)))
    }
}
