//! A call as it runs: its frame, its limits, and what tools are told of it.
//!
//! The arguments have been pushed, and become the first slots of the frame. The routine leaves its
//! result in the machine, where the next step takes it.

use super::{Action, Body, Closure, Exit, Flow, Next};
use crate::eval::data::{Frame, Slot};
use crate::eval::machine::Machine;
use crate::eval::messages;
use crate::eval::stop::{Run, Stop};
use crate::eval::watcher::Event;
use crate::resolve::ir::{RoutineId, Slots};
use crate::source::Span;
use crate::{limits, stack};

/// The default is that of a routine which nothing calls.
#[derive(Default)]
pub struct RoutineCode {
    pub body: Body,
    /// The stack that it takes before it calls another, as `stack::deeper` counts it.
    pub levels: usize,
}

pub struct Call {
    pub routine: RoutineId,
    pub gives_result: bool,
    pub parameters: usize,
    /// With its parameters.
    pub variables: usize,
    pub span: Span,
}

impl Call {
    /// A small frame is emptied without a loop.
    pub fn plain(self, next: Next) -> Action {
        match self.variables {
            1 => self.with_slots::<1>(next),
            2 => self.with_slots::<2>(next),
            3 => self.with_slots::<3>(next),
            4 => self.with_slots::<4>(next),
            5 => self.with_slots::<5>(next),
            6 => self.with_slots::<6>(next),
            7 => self.with_slots::<7>(next),
            8 => self.with_slots::<8>(next),
            _ => self.with_slots::<0>(next),
        }
    }

    fn with_slots<const COUNT: usize>(self, next: Next) -> Action {
        Box::new(move |m| {
            let base = self.make_frame(m)?;
            self.run_body(m, base)?;
            m.state.leave_frame::<COUNT>(base, &self.span);
            next.run(m)
        })
    }

    /// For a call whose parameters of these ranks may be copied in. It may name these `globals`.
    pub fn copying_in(self, ranks: Box<[usize]>, globals: Slots) -> Action {
        Box::new(move |m| {
            let base = self.make_frame(m)?;
            self.with_copies(m, base, &ranks, &globals)?;
            m.state.leave_frame::<0>(base, &self.span);
            Ok(())
        })
    }

    #[inline(always)]
    fn with_copies(
        &self,
        m: &mut Machine,
        base: usize,
        ranks: &[usize],
        globals: &Slots,
    ) -> Run<()> {
        let position = m.state.stack.top();
        let copied = m.copy_in(base + ranks[0], base..base + self.parameters, globals);
        let ended = match &ranks[1..] {
            [] => self.run_body(m, base),
            others => self.with_other_copies(m, base, others, globals),
        };
        if let Some(copied) = copied {
            m.restore(copied, position, &self.span)?;
        }
        ended
    }

    #[inline(never)]
    fn with_other_copies(
        &self,
        m: &mut Machine,
        base: usize,
        ranks: &[usize],
        globals: &Slots,
    ) -> Run<()> {
        m.make_room(m.state.stack.top(), &self.span)?;
        self.with_copies(m, base, ranks, globals)
    }

    /// For a call that tools follow, or in which a run may be saved.
    pub fn watched(self, arguments: Body) -> Action {
        Box::new(move |m| Ok(self.followed(m, &|m| arguments.run(m).or_else(Exit::into_stop))?))
    }

    /// The same if a run may be saved before the last argument is known. They are temporaries.
    pub fn waiting_for(self, arguments: Vec<Closure<Slot>>) -> Action {
        let span = self.span;
        let push = move |m: &mut Machine| {
            let position = m.trail_position();
            let passed = arguments
                .iter()
                .map(|argument| argument(m))
                .collect::<Run<Vec<Slot>>>()?;
            m.state.trail.truncate(position);
            passed
                .into_iter()
                .try_for_each(|content| m.push(content, &span))
        };
        Box::new(move |m| Ok(self.followed(m, &push)?))
    }

    fn followed(
        &self,
        m: &mut Machine,
        push_arguments: &dyn Fn(&mut Machine) -> Run<()>,
    ) -> Run<()> {
        let base = match m.call_to_resume() {
            Some(frame) => self.check_depth(m).map(|()| frame.base)?,
            None => push_arguments(m).and_then(|()| self.make_followed_frame(m))?,
        };
        let caller = std::mem::replace(&mut m.state.stack.base, base);
        if let (None, Some(&frame)) = (m.resume, m.state.frames.last()) {
            m.tell(Event::Entered(frame))?;
        }
        self.run_body(m, base)?;
        let result = std::mem::take(&mut m.result);
        m.tell(Event::Leaving(&result))?;
        m.forget_trail();
        if let Some(frame) = m.state.frames.pop() {
            m.state.statement = frame.statement;
        }
        (m.result, m.state.stack.base) = (result, caller);
        m.state.leave_frame::<0>(base, &self.span);
        Ok(())
    }

    #[inline(never)]
    fn make_followed_frame(&self, m: &mut Machine) -> Run<usize> {
        let base = self.make_frame(m)?;
        m.state.frames.push(Frame {
            routine: self.routine,
            base,
            call: self.span,
            statement: m.state.statement,
            trail: m.state.trail.len(),
        });
        Ok(base)
    }

    /// Returns where it starts.
    #[inline(always)]
    fn make_frame(&self, m: &mut Machine) -> Run<usize> {
        let base = m.state.stack.top() - self.parameters;
        m.make_room(base + self.variables, &self.span)?;
        m.state.stack.raise_to(base + self.variables);
        self.check_depth(m)?;
        m.round(&self.span)?;
        Ok(base)
    }

    #[inline(always)]
    fn check_depth(&self, m: &Machine) -> Run<()> {
        if m.depth == limits::CALL_DEPTH || stack::address() < m.stack_floor {
            return Err(self.too_deep(m));
        }
        Ok(())
    }

    /// After an error the frame is left in place, for a debugger to look at.
    #[inline(always)]
    fn run_body(&self, m: &mut Machine, base: usize) -> Run<()> {
        let caller = std::mem::replace(&mut m.state.stack.base, base);
        m.depth += 1;
        let routine = &m.code.routines[self.routine];
        match stack::deeper(routine.levels, || routine.body.run(m)) {
            Err(Exit::Return) => {}
            Ok(()) if !self.gives_result => {}
            flow => return Err(self.failed(m, flow)),
        }
        m.depth -= 1;
        m.state.stack.base = caller;
        Ok(())
    }

    // A diagnostic is large. Made here, it takes no room in the stack of each call.

    #[cold]
    #[inline(never)]
    fn too_deep(&self, m: &Machine) -> Stop {
        messages::too_many_calls(self.span, &m.program.routines[self.routine].name, m.depth).into()
    }

    #[cold]
    #[inline(never)]
    fn failed(&self, m: &Machine, flow: Flow) -> Stop {
        let routine = &m.program.routines[self.routine];
        let stop = flow.or_else(Exit::into_stop).err();
        let stop =
            stop.unwrap_or_else(|| messages::no_return(routine.body.end, &routine.name).into());
        stop.inside(m.program, self.routine, self.span)
    }
}

impl Machine<'_> {
    #[inline(always)]
    pub(super) fn push(&mut self, content: Slot, span: &Span) -> Run<()> {
        self.make_room(self.state.stack.top(), span)?;
        self.state.stack.push(content);
        Ok(())
    }

    #[inline(always)]
    fn make_room(&mut self, top: usize, span: &Span) -> Run<()> {
        if !self.state.stack.has_room_up_to(top) {
            self.grow_stack(top, span)?;
        }
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn grow_stack(&mut self, top: usize, span: &Span) -> Run<()> {
        Ok(self.state.grow_stack(top, *span)?)
    }
}
