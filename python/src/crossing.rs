//! Errors and data on their way between Rust and Python.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The library's error, or one of Python's.
pub enum Failure {
    Refused(merels::Error),
    Python(PyErr),
}

pub type Done<T = ()> = Result<T, Failure>;

impl From<merels::Error> for Failure {
    fn from(error: merels::Error) -> Failure {
        Failure::Refused(error)
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Failure {
        Failure::Python(error)
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Failure {
        PyValueError::new_err(error.to_string()).into()
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> PyErr {
        let error = match failure {
            Failure::Refused(error) => error,
            Failure::Python(error) => return error,
        };
        Python::attach(|py| {
            let parts = (merels::internals::report(&error), error.code(), json(&error.findings())?);
            let raised = py.import("merels._replies")?.call_method1("error", parts)?;
            Ok(PyErr::from_value(raised))
        })
        .unwrap_or_else(|other: PyErr| other)
    }
}

pub fn json(data: &impl Serialize) -> Done<String> {
    Ok(serde_json::to_string(data)?)
}

/// It goes by way of a value, so that a complaint has no line and column of text that nobody wrote.
pub fn parsed<T: DeserializeOwned>(text: &str) -> Done<T> {
    Ok(serde_json::from_value(serde_json::from_str(text)?)?)
}

/// A reply's data and its words.
pub type Reply = (String, String);

pub fn reply(answer: &(impl Serialize + ToString)) -> Done<Reply> {
    Ok((json(answer)?, answer.to_string()))
}
