//! Sections, and the operations that a data clause becomes before and after its construct.

use super::keyed::ASYNC;
use super::recipe::check_recipe_use;
use super::{DataClause, Keyed, Modifiers};
use crate::dialect::field::*;
use crate::ir::{Check, Op, Symbol, Text, Type, Value, ensure};

operation! {
    /// One dimension of a section, counted from zero. It needs an extent or an upper bound.
    Bounds {
        lower_bound: Option<Value> = operand(INTEGER_OR_INDEX),
        upper_bound: Option<Value> = operand(INTEGER_OR_INDEX),
        extent: Option<Value> = operand(INTEGER_OR_INDEX),
        stride: Option<Value> = operand(INTEGER_OR_INDEX),
        stride_in_bytes: bool = boolean::<false>("strideInBytes"),
        start_index: Option<Value> = operand(INTEGER_OR_INDEX),
        result: Type = result(BOUNDS) => Type::DATA_BOUNDS,
    } is "acc.bounds".syntax(
        "{ lowerbound($*lower_bound)}{ upperbound($*upper_bound)}{ extent($*extent)}{ stride($*stride)}\
         { startIdx($*start_index)}$dictionary"
    )
    where verify_bounds
}

operation! {
    /// One number of a [`Bounds`], as an index.
    GetBound { bounds: Value = operand(BOUNDS), result: Type = result(INDEX) => Type::INDEX } is GetBoundKind {
        LowerBound = "acc.get_lowerbound", UpperBound = "acc.get_upperbound",
        Extent = "acc.get_extent", Stride = "acc.get_stride",
    }.syntax(" $bounds$dictionary : ($:bounds) -> $:result")
}

operation! {
    /// What a data clause does before its construct. It gives the variable's address there.
    DataEntry {
        var: Value = operand(POINTER),
        /// What `var` points to, which can't be a bare pointer.
        var_type: Type = attribute("varType"),
        /// The address of the member that holds `var`.
        var_ptr_ptr: Option<Value> = operand(POINTER),
        /// Innermost dimension first.
        bounds: Vec<Value> = operand(BOUNDS),
        r#async: Keyed<Option<Value>> = ASYNC,
        /// Absent for the clause that has the operation's own name.
        clause: Option<DataClause> = optional("dataClause"),
        structured: bool = boolean::<true>("structured") => true,
        implicit: bool = boolean::<false>("implicit"),
        modifiers: Modifiers = optional("modifiers"),
        /// The variable as the source has it.
        name: Option<Text> = optional("name"),
        recipe: Option<Symbol> = optional("recipe"),
        result: Type = result(POINTER) => Type::PTR,
    } is DataEntryKind {
        Copyin = "acc.copyin", Create = "acc.create", Present = "acc.present", NoCreate = "acc.nocreate",
        Attach = "acc.attach", Deviceptr = "acc.deviceptr", GetDeviceptr = "acc.getdeviceptr",
        UpdateDevice = "acc.update_device", UseDevice = "acc.use_device",
        DeclareDeviceResident = "acc.declare_device_resident", DeclareLink = "acc.declare_link", Cache = "acc.cache",
        Private = "acc.private", Firstprivate = "acc.firstprivate", Reduction = "acc.reduction",
    }.syntax(
        " varPtr($*var) varType($var_type){ varPtrPtr($*var_ptr_ptr)}{ bounds($bounds)}$async\
         { recipe($recipe)} -> $:result$dictionary"
    )
    where verify_entry
}

operation! {
    /// What a data clause does after its construct.
    DataExit {
        /// The result of the entry operation.
        acc_var: Value = operand(POINTER),
        var: Value = operand(POINTER),
        var_type: Type = attribute("varType"),
        bounds: Vec<Value> = operand(BOUNDS),
        r#async: Keyed<Option<Value>> = ASYNC,
        /// Absent for the clause that has the operation's own name.
        clause: Option<DataClause> = optional("dataClause"),
        structured: bool = boolean::<true>("structured") => true,
        implicit: bool = boolean::<false>("implicit"),
        modifiers: Modifiers = optional("modifiers"),
        name: Option<Text> = optional("name"),
    } is DataExitKind {
        Copyout = "acc.copyout", UpdateHost = "acc.update_host",
        Delete = "acc.delete" without [var, var_type], Detach = "acc.detach" without [var, var_type],
    }
    .syntax(" accPtr($*acc_var){ bounds($bounds)}$async{ to varPtr($*var) varType($var_type)}$dictionary")
    where verify_exit
}

impl DataEntryKind {
    /// The clauses that the operation can come from, its own first.
    pub fn clauses(self) -> &'static [DataClause] {
        use DataClause as Clause;
        match self {
            Self::Copyin => {
                &[Clause::Copyin, Clause::CopyinReadonly, Clause::Copy, Clause::Reduction]
            }
            Self::Create => {
                &[Clause::Create, Clause::CreateZero, Clause::Copyout, Clause::CopyoutZero]
            }
            Self::Present => &[Clause::Present],
            Self::NoCreate => &[Clause::NoCreate],
            Self::Attach => &[Clause::Attach],
            Self::Deviceptr => &[Clause::Deviceptr],
            Self::GetDeviceptr => &[Clause::GetDeviceptr],
            Self::UpdateDevice => &[Clause::UpdateDevice],
            Self::UseDevice => &[Clause::UseDevice],
            Self::DeclareDeviceResident => &[Clause::DeclareDeviceResident],
            Self::DeclareLink => &[Clause::DeclareLink],
            Self::Cache => &[Clause::Cache, Clause::CacheReadonly],
            Self::Private => &[Clause::Private],
            Self::Firstprivate => &[Clause::Firstprivate],
            Self::Reduction => &[Clause::Reduction],
        }
    }

    /// The modifiers that the operation can carry.
    pub fn modifiers(self) -> Modifiers {
        match self {
            Self::Copyin => Modifiers::READONLY | Modifiers::ALWAYS | Modifiers::CAPTURE,
            Self::Create => Modifiers::ZERO | Modifiers::ALWAYS | Modifiers::CAPTURE,
            Self::GetDeviceptr => Modifiers::ZERO | Self::Copyin.modifiers(),
            Self::Cache => Modifiers::READONLY,
            _ => Modifiers::NONE,
        }
    }
}

impl DataExitKind {
    /// The clauses that the operation can come from, its own first.
    pub fn clauses(self) -> &'static [DataClause] {
        use DataClause::*;
        match self {
            Self::Copyout => &[Copyout, CopyoutZero, Copy, Reduction],
            Self::UpdateHost => &[UpdateHost, UpdateSelf],
            Self::Detach => &[Detach, Attach],
            Self::Delete => &[
                Delete,
                Create,
                CreateZero,
                Copyin,
                CopyinReadonly,
                Present,
                NoCreate,
                DeclareDeviceResident,
                DeclareLink,
            ],
        }
    }

    /// The modifiers that the operation can carry.
    pub fn modifiers(self) -> Modifiers {
        match self {
            Self::Copyout => Modifiers::ZERO | Modifiers::ALWAYS | Modifiers::CAPTURE,
            Self::Delete => {
                Modifiers::ZERO | Modifiers::READONLY | Modifiers::ALWAYS | Modifiers::CAPTURE
            }
            Self::UpdateHost | Self::Detach => Modifiers::NONE,
        }
    }
}

fn verify_bounds(_: Op<'_>, bounds: &Bounds) -> Check {
    ensure!(bounds.extent.or(bounds.upper_bound).is_some(), "needs an extent or an upper bound");
    Ok(())
}

fn verify_entry(op: Op<'_>, entry: &DataEntry) -> Check {
    let takes_any_clause = entry.kind == DataEntryKind::GetDeviceptr
        || entry.kind == DataEntryKind::Copyin && entry.implicit;
    check_origin(entry.clause.filter(|_| !takes_any_clause), entry.kind.clauses())?;
    ensure!(entry.kind.modifiers().contains(entry.modifiers), "has a modifier that it can't carry");
    check_var_type(entry.var_type)?;
    check_recipe_use(op, entry)
}

fn verify_exit(_: Op<'_>, exit: &DataExit) -> Check {
    check_origin(exit.clause, exit.kind.clauses())?;
    ensure!(exit.kind.modifiers().contains(exit.modifiers), "has a modifier that it can't carry");
    match exit.kind {
        DataExitKind::Copyout | DataExitKind::UpdateHost => check_var_type(exit.var_type),
        DataExitKind::Delete | DataExitKind::Detach => Ok(()),
    }
}

fn check_origin(clause: Option<DataClause>, allowed: &[DataClause]) -> Check {
    let wrong = clause.filter(|clause| !allowed.contains(clause));
    wrong.map_or(Ok(()), |clause| Err(format!("can't come from `{}`", clause.keyword())))
}

fn check_var_type(ty: Type) -> Check {
    ensure!(ty != Type::PTR && ty != Type::NONE, "needs a `varType` that isn't a bare pointer");
    Ok(())
}

/// Checks that each of a construct's `operands` is the result of an entry operation of these kinds.
pub(super) fn check_sources(op: Op<'_>, operands: &[Value], allowed: &[DataEntryKind]) -> Check {
    for &operand in operands {
        let source = op.context().defining_op(operand);
        let is_allowed =
            source.and_then(DataEntryKind::of).is_some_and(|kind| allowed.contains(&kind));
        ensure!(
            is_allowed,
            "can't take a data operand from `{}`",
            source.map_or("a block argument", Op::name)
        );
    }
    Ok(())
}
