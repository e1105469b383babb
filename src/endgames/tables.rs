//! All the tables of one game, each read when it is first needed.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::index::{Index, Leads};
use super::shape::{Class, MOST_TYPES, Shape, Unfit};
use super::table::Table;
use super::worth::Worth;
use crate::engine::Fault;
use crate::rules::Side;

/// Where tables are kept, such as a folder. Its errors are sentences for the user.
pub trait Store: Send + Sync {
    /// A whole file, or `None` if there is none of that name.
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, String>;

    /// Whether there is a file of that name.
    fn has(&self, name: &str) -> bool;

    /// A file's length, if that can be told without reading it. One that is too long is then not read.
    fn length(&self, _name: &str) -> Option<u64> {
        None
    }

    /// Adds a file, whole or not at all.
    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), String>;
}

#[derive(Debug)]
pub enum Trouble {
    Cancelled,
    Unfit(Unfit),
    TooLarge,
    /// It would take so many bytes.
    OutOfMemory(u64),
    /// What the store said.
    Store(String),
    /// A file, and what is wrong with it.
    Damaged(String, &'static str),
    /// The rules failed in this state.
    Fault(Fault, Vec<u64>),
    /// The table of a class is needed, and has not been made.
    Missing(Class),
}

pub struct Tables {
    pub shape: Arc<Shape>,
    pub seal: u32,
    /// Without one, they are only in memory.
    store: Option<Arc<dyn Store>>,
    /// By the number of pieces.
    leads: Vec<OnceLock<Arc<Leads>>>,
    loaded: Mutex<FxHashMap<Class, Arc<Table>>>,
    /// The first that a player met, who then went on without the table.
    pub trouble: OnceLock<Trouble>,
}

/// One thread's way to the tables that it has used, which needs no lock.
#[derive(Clone)]
pub struct Prober {
    pub tables: Arc<Tables>,
    used: Vec<(Class, Option<Arc<Table>>)>,
}

impl Tables {
    pub fn new(shape: Shape, seal: u32, store: Option<Arc<dyn Store>>) -> Tables {
        let leads = (0..=shape.sites).map(|_| OnceLock::new()).collect();
        Tables {
            shape: shape.into(),
            seal,
            store,
            leads,
            loaded: Mutex::default(),
            trouble: OnceLock::new(),
        }
    }

    pub fn index(&self, class: Class) -> Result<Index, Trouble> {
        let leads = |count: usize| {
            self.leads[count].get_or_init(|| Leads::new(&self.shape, count).into()).clone()
        };
        Index::new(&self.shape, class, leads).ok_or(Trouble::TooLarge)
    }

    /// As in `4-3.table`: the pieces of each type, and `b` if the second player is to move.
    pub fn name(&self, class: &Class) -> String {
        let counts =
            Vec::from_iter(class.counts[..self.shape.types.len()].iter().map(u8::to_string));
        format!("{}{}.table", counts.join("-"), if class.turn == Side::TOP { "b" } else { "" })
    }

    pub fn is_on_disk(&self) -> bool {
        self.store.is_some()
    }

    pub fn has(&self, class: &Class) -> bool {
        self.loaded().contains_key(class)
            || self.store.as_ref().is_some_and(|it| it.has(&self.name(class)))
    }

    pub fn get(&self, class: Class) -> Result<Option<Arc<Table>>, Trouble> {
        // The lock is held while it is read, so that it is read once.
        let (mut loaded, name) = (self.loaded(), self.name(&class));
        if let Some(store) = &self.store
            && !loaded.contains_key(&class)
            && store.has(&name)
        {
            let index = self.index(class)?;
            if store.length(&name) > Some(Table::most_bytes(&index)) {
                return Err(Trouble::Damaged(name, "it is longer than it can be"));
            }
            if let Some(bytes) = store.read(&name).map_err(Trouble::Store)? {
                let table = Table::read(self.seal, index, bytes);
                loaded.insert(class, table.map_err(|cause| Trouble::Damaged(name, cause))?.into());
            }
        }
        Ok(loaded.get(&class).cloned())
    }

    pub fn add(&self, table: Table) -> Result<(), Trouble> {
        let class = table.index.class;
        if let Some(store) = &self.store {
            store.write(&self.name(&class), &table.bytes).map_err(Trouble::Store)?;
        }
        self.loaded().insert(class, table.into());
        Ok(())
    }

    /// Frees the memory of all that can be read again.
    pub fn unload(&self) {
        self.loaded().retain(|_, _| self.store.is_none());
    }

    fn loaded(&self) -> MutexGuard<'_, FxHashMap<Class, Arc<Table>>> {
        self.loaded.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Prober {
    pub fn new(tables: &Arc<Tables>) -> Prober {
        Prober { tables: tables.clone(), used: Vec::new() }
    }

    #[inline]
    pub fn table(&mut self, class: Class) -> Result<Option<&Table>, Trouble> {
        let known = self.used.iter().position(|(other, _)| *other == class);
        if known.is_none() {
            self.used.push((class, self.tables.get(class)?));
        }
        Ok(self.used[known.unwrap_or(self.used.len() - 1)].1.as_deref())
    }

    /// The same as [`Prober::probe`], but any trouble is left in [`Tables::trouble`].
    pub fn consult(&mut self, state: &[u64]) -> Option<Worth> {
        let result = self.tables.trouble.get().is_none().then(|| self.probe(state))?;
        result.map_err(|trouble| self.tables.trouble.set(trouble)).ok()?
    }

    /// `None` if no table has the position.
    #[inline(always)]
    pub fn probe(&mut self, state: &[u64]) -> Result<Option<Worth>, Trouble> {
        let shape = &self.tables.shape;
        let Some(placement) = shape.read::<MOST_TYPES>(state).map(|it| shape.upright(&it)) else {
            return Ok(None);
        };
        Ok(self.table(placement.class())?.map(|table| table.worth(table.index.number(&placement))))
    }
}
