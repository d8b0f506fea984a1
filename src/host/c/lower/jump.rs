//! Scopes and the jumps that leave them.

use super::*;

/// What is known about the control flow of the function being lowered.
#[derive(Default)]
pub(super) struct Flow {
    /// The scope whose statements are being lowered.
    scope: Option<ScopeId>,
    /// What the open scopes must do when they end, outermost first.
    cleanups: Vec<(ScopeId, Cleanup)>,
    targets: Vec<Target>,
    /// The block of each `Labeled` statement, and once it is placed how many cleanups it is under.
    labels: FxHashMap<StatementId, (Block, Option<usize>)>,
    /// The labels whose addresses are taken, with the innermost cleanup that each is under.
    addressed: Vec<(LabelId, Option<(ScopeId, Cleanup)>)>,
    dispatch: Option<Dispatch>,
}

/// Something to do wherever control leaves a scope.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cleanup {
    /// Make the call that a `cleanup` attribute asks for.
    Call(ExpressionId),
    /// Free a variable-length array, by going back to this stack pointer.
    RestoreStack(Value),
    /// End what a `declare` or a `cache` directive has started.
    Directive(crate::sema::ConstructId),
}

/// A way to leave the body of a loop or a `switch`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Exit {
    Break,
    Continue,
}

/// Where one kind of exit from one statement goes.
struct Target {
    statement: StatementId,
    exit: Exit,
    block: Option<Block>,
    cleanups: usize,
}

/// The block that all computed `goto`s of a function go through.
struct Dispatch {
    block: Block,
    span: Span,
    /// The cleanups that every one of them is under.
    cleanups: Vec<(ScopeId, Cleanup)>,
}

/// What stands for the address of a label.
pub(super) fn label_number(label: LabelId) -> i128 {
    label.index() as i128 + 1
}

impl Lowering<'_> {
    /// Runs `lower` in a scope, and then that scope's cleanups.
    pub(super) fn in_scope<R>(&mut self, scope: ScopeId, lower: impl FnOnce(&mut Self) -> R) -> R {
        let (outer, depth) = (self.flow.scope.replace(scope), self.flow.cleanups.len());
        let result = lower(self);
        self.clean_up(depth);
        for (_, cleanup) in self.flow.cleanups.split_off(depth).into_iter().rev() {
            if let Cleanup::Directive(construct) = cleanup {
                emit::close_scope(self, construct);
            }
        }
        self.flow.scope = outer;
        result
    }

    /// Has `cleanup` done wherever control leaves the rest of the current scope.
    pub(super) fn defer(&mut self, cleanup: Cleanup) {
        self.flow.cleanups.push((self.flow.scope.unwrap_or(ScopeId::FILE), cleanup));
    }

    /// Runs all cleanups but the outermost `depth`.
    pub(super) fn clean_up(&mut self, depth: usize) {
        if self.code.has_ended() {
            return;
        }
        for index in (depth..self.flow.cleanups.len()).rev() {
            match self.flow.cleanups[index].1 {
                Cleanup::Call(call) => self.effect(call),
                Cleanup::Directive(construct) => emit::leave_scope(self, construct),
                Cleanup::RestoreStack(state) => {
                    llvm::StackRestore { state }.build(&mut self.code);
                }
            }
        }
    }

    /// Runs `lower`, in which a `break` out of `statement` goes to what follows.
    pub(super) fn breakable(&mut self, statement: StatementId, lower: impl FnOnce(&mut Self)) {
        self.with_target(statement, Exit::Break, lower);
    }

    /// Lowers the body of the loop `statement`, in which a `continue` goes to what follows.
    pub(super) fn loop_body(&mut self, statement: StatementId, body: StatementId) {
        self.with_target(statement, Exit::Continue, |this| this.statement(body));
    }

    fn with_target(&mut self, statement: StatementId, exit: Exit, lower: impl FnOnce(&mut Self)) {
        let cleanups = self.flow.cleanups.len();
        self.flow.targets.push(Target { statement, exit, block: None, cleanups });
        lower(self);
        if let Some(Target { block: Some(block), .. }) = self.flow.targets.pop() {
            self.code.join(block);
        }
    }

    /// Where an exit from `statement` goes.
    pub(super) fn exit_block(&mut self, statement: StatementId, exit: Exit) -> Block {
        self.target(statement, exit).0
    }

    fn target(&mut self, statement: StatementId, exit: Exit) -> (Block, usize) {
        let mut targets = self.flow.targets.iter_mut();
        let found = targets.rfind(|target| (target.statement, target.exit) == (statement, exit));
        let located = |target: &mut Target| {
            (*target.block.get_or_insert_with(|| self.code.block()), target.cleanups)
        };
        found.map(located).unwrap_or_default()
    }

    /// `break` or `continue`.
    pub(super) fn leave(&mut self, statement: StatementId, exit: Exit) {
        let (block, depth) = self.target(statement, exit);
        self.clean_up(depth);
        self.code.branch(block);
    }

    /// The block that starts at a label.
    pub(super) fn label_block(&mut self, label: LabelId) -> Block {
        self.ast[label].statement.map(|statement| self.labeled(statement).0).unwrap_or_default()
    }

    fn labeled(&mut self, statement: StatementId) -> &mut (Block, Option<usize>) {
        self.flow.labels.entry(statement).or_insert_with(|| (self.code.block(), None))
    }

    /// Goes on in the block of the `Labeled` statement `statement`.
    pub(super) fn place_labels(&mut self, statement: StatementId, labels: List<LabelId>) {
        let (depth, innermost) = (self.flow.cleanups.len(), self.flow.cleanups.last().copied());
        let labeled = self.labeled(statement);
        labeled.1 = Some(depth);
        let block = labeled.0;
        self.code.switch_to(block);
        let addressed = self.ast[labels].iter().filter(|&&label| self.ast[label].is_address_taken);
        self.flow.addressed.extend(addressed.map(|&label| (label, innermost)));
    }

    pub(super) fn goto(&mut self, label: LabelId) {
        let Label { statement: Some(statement), scope, .. } = self.ast[label] else { return };
        let (block, depth) = *self.labeled(statement);
        let stays = |&(open, _): &(ScopeId, Cleanup)| self.ast.encloses(open, scope);
        self.clean_up(depth.unwrap_or_else(|| self.flow.cleanups.partition_point(stays)));
        self.code.branch(block);
    }

    /// As in gcc, a computed `goto` runs no cleanups.
    pub(super) fn computed_goto(&mut self, pointer: ExpressionId, span: Span) {
        let pointer = self.value(pointer);
        let number = self.code.ptr_to_int(pointer, ir::Type::I64);
        let Flow { dispatch, cleanups, .. } = &mut self.flow;
        let dispatch = dispatch.get_or_insert_with(|| {
            let block = self.code.block_with(ir::Type::I64);
            Dispatch { block, span, cleanups: cleanups.clone() }
        });
        let shared = dispatch.cleanups.iter().zip(&*cleanups).take_while(|(a, b)| a == b).count();
        if shared < dispatch.cleanups.len() {
            dispatch.cleanups.truncate(shared);
            dispatch.span = span;
        }
        self.code.branch_with(dispatch.block, number);
    }

    /// Ends a function's control flow, with the block that its computed `goto`s need.
    pub(super) fn finish_flow(&mut self) {
        if let Some(Dispatch { block, span, cleanups }) = self.flow.dispatch.take() {
            let mut cases = Vec::new();
            for (label, cleanup) in std::mem::take(&mut self.flow.addressed) {
                if cleanup.is_some_and(|cleanup| !cleanups.contains(&cleanup)) {
                    let message =
                        "this may jump into the scope of a variable-length array or a cleanup";
                    let fault = codes::COMPUTED_JUMP.at(span, message);
                    self.diagnostics.push(fault.related(self.ast[label].span, "by going here"));
                }
                cases.push((label_number(label), self.label_block(label)));
            }
            let (number, invalid) = (self.code.merge(block), self.code.block());
            self.code.switch(number, &cases, invalid);
            self.code.switch_to(invalid);
            self.code.unreachable();
        }
        self.flow.addressed.clear();
        self.flow.labels = FxHashMap::default();
    }
}
