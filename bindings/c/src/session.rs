//! What a context handle stands for, and the table in which it is found.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock, Mutex, PoisonError, RwLock, Weak};

use accir::dialect;
use accir::directive::Directive;
use accir::ir::{self, Location, OperationState};
use accir::pass::PassManager;

use crate::diagnostics::Handler;
use crate::{Error, Result};

static SESSIONS: RwLock<BTreeMap<Id, Weak<Session>>> = RwLock::new(BTreeMap::new());

/// A number that is never 0 and never used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub(crate) u64);

impl Id {
    /// Counts from a random start, so that a second copy of this library in the process refuses
    /// our handles.
    pub fn fresh() -> Self {
        static NEXT: LazyLock<AtomicU64> =
            LazyLock::new(|| (RandomState::new().hash_one(0) >> 1 | 1).into());
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// A context that several owners and threads can share.
pub struct Session {
    id: Id,
    state: Mutex<State>,
    /// The share of the C code that created the session.
    creator: Mutex<Option<Arc<Session>>>,
}

/// The IR of a session, to which it dereferences, and what else has handles in it.
#[derive(Default)]
pub struct State {
    ir: ir::Context,
    edits: u64,
    /// Whether only the operations that accir declares can be created.
    pub refuses_unregistered: bool,
    /// The pass managers that have not been destroyed.
    pub pass_managers: BTreeMap<Id, PassManager>,
    pub(crate) directives: BTreeMap<Id, Directive>,
    pub(crate) handlers: Vec<Arc<Handler>>,
}

impl Session {
    /// A session that lasts as long as the result does.
    pub fn new() -> Arc<Self> {
        let session = Arc::new(Self {
            id: Id::fresh(),
            state: Default::default(),
            creator: Default::default(),
        });
        let mut sessions = SESSIONS.write().unwrap_or_else(PoisonError::into_inner);
        sessions.insert(session.id, Arc::downgrade(&session));
        session
    }

    /// A session that lasts until [`release`](Self::release).
    pub(crate) fn create() -> Id {
        let session = Self::new();
        *session.creator.lock().unwrap_or_else(PoisonError::into_inner) = Some(session.clone());
        session.id
    }

    /// Gives up the creator's share, and tells whether there was one.
    pub fn release(&self) -> bool {
        self.creator.lock().unwrap_or_else(PoisonError::into_inner).take().is_some()
    }

    /// The session with this number.
    pub fn find(id: Id) -> Result<Arc<Self>> {
        let sessions = SESSIONS.read().unwrap_or_else(PoisonError::into_inner);
        let missing = if id.0 == 0 { Error::Null } else { Error::Destroyed };
        sessions.get(&id).and_then(Weak::upgrade).ok_or(missing)
    }

    /// Its number.
    pub fn id(&self) -> Id {
        self.id
    }

    /// Runs `action` while no other thread can. It must not call the user's code, which may call
    /// back in.
    pub fn with<T>(&self, action: impl FnOnce(&mut State) -> Result<T>) -> Result<T> {
        action(&mut *self.state.lock().map_err(|_| Error::Panic)?)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        SESSIONS.write().unwrap_or_else(PoisonError::into_inner).remove(&self.id);
    }
}

impl State {
    /// A number that changes whenever the IR may have.
    pub fn edits(&self) -> u64 {
        self.edits
    }

    /// The start of an operation called `name`.
    pub fn operation_state(&mut self, name: &str, location: Location) -> Result<OperationState> {
        match dialect::lookup(name) {
            Some(definition) => Ok(OperationState::new(definition, location)),
            None if !name.contains('.') => {
                Err(Error::invalid(format!("`{name}` is not of the form `dialect.operation`")))
            }
            None if self.refuses_unregistered => {
                Err(Error::invalid(format!("accir declares no operation called `{name}`")))
            }
            None => Ok(OperationState::unregistered(self, name, location)),
        }
    }

    /// Puts an operation that is in no block at `point`.
    pub fn insert_owned(&mut self, op: ir::Operation, point: ir::InsertionPoint) -> Result<()> {
        if self.op(op)?.block().is_some() {
            return Err(Error::invalid("the operation is already in a block"));
        }
        Ok(self.insert(op, point)?)
    }

    /// Erases one of the operations of a symbol table.
    pub fn erase_symbol(&mut self, table: ir::Operation, symbol: ir::Operation) -> Result<()> {
        let op = self.op(symbol)?;
        op.symbol().ok_or(ir::Error::NotASymbol)?;
        if op.parent().map(ir::Op::handle) != Some(table) {
            return Err(Error::invalid("the operation is not in this table"));
        }
        Ok(self.erase(symbol)?)
    }

    /// The pass manager with this number.
    pub fn pass_manager(&mut self, id: Id) -> Result<&mut PassManager> {
        self.pass_managers.get_mut(&id).ok_or(Error::Destroyed)
    }

    /// Keeps a pass manager, and gives its number.
    pub fn add_pass_manager(&mut self, manager: PassManager) -> Id {
        let id = Id::fresh();
        self.pass_managers.insert(id, manager);
        id
    }
}

impl Deref for State {
    type Target = ir::Context;

    fn deref(&self) -> &ir::Context {
        &self.ir
    }
}

impl DerefMut for State {
    fn deref_mut(&mut self) -> &mut ir::Context {
        self.edits += 1;
        &mut self.ir
    }
}
