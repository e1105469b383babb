//! The plans of a game, made when first needed and compiled once they have proved busy.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::lower::{Account, Memory, Question, lower};
use super::plan::{GIVE_UP, Native, Plan, Portable};
use crate::engine::Engine;
use crate::rules::{Field, Rules, Side, StopId};

/// All but those about facts, which are numbered after these.
const QUESTIONS: [Question; 7] = [
    Question::Successors,
    Question::Sample,
    Question::Verdict,
    Question::Estimate(Side::BOTTOM),
    Question::Estimate(Side::TOP),
    Question::Ban,
    Question::Settle,
];

/// How a [`super::Runner`] gets its answers. All give the same sets of moves, and all but `Plain`
/// give them in the same order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tier {
    /// The plain interpreter.
    Plain,
    /// Interpreted plans.
    Portable,
    /// Machine code, where the processor is supported. In a browser it is made from WebAssembly.
    Native,
    /// Interpreted plans at first, and machine code for those that are run often.
    Adaptive,
}

#[derive(Debug)]
struct Kernel {
    plan: Plan,
    portable: Portable,
    native: OnceLock<Option<Native>>,
    /// The steps that machines which are now gone spent interpreting it.
    earlier_work: AtomicUsize,
}

/// By question, stop and deciding side. Threads share them.
#[derive(Debug)]
pub struct Kernels(Vec<OnceLock<Box<Kernel>>>);

impl Kernels {
    pub fn new(rules: &Rules) -> Kernels {
        let count = (QUESTIONS.len() + rules.facts.len()) * rules.stops.len() * 2;
        Kernels((0..count).map(|_| OnceLock::new()).collect())
    }
}

/// One thread's use of a kernel that is still being interpreted.
#[derive(Clone, Default)]
struct Warming {
    /// The steps interpreted so far.
    work: usize,
    registers: Vec<u64>,
}

/// Where the work of plans has gone, by the numbers of the [`Account`]s.
#[derive(Clone, Debug)]
pub struct Ledger {
    pub steps: Vec<u64>,
    /// The questions that were left to the plain interpreter, by what the plan was then working on.
    pub given_up: Vec<u64>,
}

impl Ledger {
    pub fn new(rules: &Rules) -> Ledger {
        let accounts = Account::all(rules).count();
        Ledger { steps: vec![0; accounts], given_up: vec![0; accounts] }
    }
}

/// Runs kernels on one thread. The state to ask about is at the start of `memory`.
pub struct Machine<'e> {
    engine: &'e Engine,
    tier: Tier,
    pub memory: Vec<u64>,
    pub places: Memory,
    stop: Field,
    turn: Field,
    situations: usize,
    compiled: Vec<Option<&'e Native>>,
    warming: Vec<Warming>,
    /// The questions that it could not answer.
    pub given_up: usize,
    /// Only interpreted plans are entered in it.
    pub ledger: Option<Ledger>,
}

impl<'e> Machine<'e> {
    pub fn new(engine: &'e Engine, tier: Tier) -> Machine<'e> {
        let (places, count, layout) =
            (Memory::new(&engine.rules), engine.kernels.0.len(), &engine.rules.layout);
        let (stop, turn) = (layout.stop, layout.turn);
        Machine {
            engine,
            tier,
            memory: vec![0; places.successors],
            places,
            stop,
            turn,
            situations: 2 * engine.rules.stops.len(),
            compiled: vec![None; count],
            warming: vec![Warming::default(); count],
            given_up: 0,
            ledger: None,
        }
    }

    pub fn interpreted_steps(&self) -> usize {
        self.warming.iter().map(|warming| warming.work).sum()
    }

    /// The stop and the deciding side of the state, as one number.
    #[inline]
    pub fn situation(&self) -> usize {
        (2 * self.stop.get(&self.memory) + self.turn.get(&self.memory)) as usize
    }

    #[inline(always)]
    fn index(&self, question: Question, situation: usize) -> usize {
        let number = match question {
            Question::Fact(index) => QUESTIONS.len() + index,
            _ => QUESTIONS.iter().position(|other| *other == question).unwrap_or(0),
        };
        number * self.situations + situation
    }

    /// A plan's machine code, if this machine is running it.
    pub fn compiled(&self, question: Question, situation: usize) -> Option<&'e Native> {
        self.compiled[self.index(question, situation)]
    }

    #[inline(always)]
    pub fn run(&mut self, question: Question, situation: usize) -> u64 {
        match self.compiled(question, situation) {
            Some(native) => native.run(&mut self.memory),
            None => self.interpret(question, situation, self.index(question, situation)),
        }
    }

    /// `None` if the plain interpreter must answer.
    #[inline]
    pub fn ask(&mut self, question: Question, situation: usize) -> Option<usize> {
        let answer = self.run(question, situation);
        self.given_up += usize::from(answer == GIVE_UP);
        (answer != GIVE_UP).then_some(answer as usize)
    }

    #[inline(never)]
    fn interpret(&mut self, question: Question, situation: usize, index: usize) -> u64 {
        if self.tier == Tier::Plain {
            return GIVE_UP;
        }
        let kernel = self.engine.kernels.0[index].get_or_init(|| {
            let plan = lower(self.engine, question, StopId(situation / 2), Side(situation % 2));
            let (native, earlier_work) = Default::default();
            Box::new(Kernel { portable: Portable::new(&plan), plan, native, earlier_work })
        });
        let warming = &mut self.warming[index];
        if warming.registers.is_empty() {
            warming.registers = kernel.portable.registers();
            if self.memory.len() < kernel.plan.memory_needed() {
                // New zeroed memory costs nothing until it is touched, where `resize` would fill it.
                let old = std::mem::replace(&mut self.memory, vec![0; kernel.plan.memory_needed()]);
                self.memory[..self.places.successors]
                    .copy_from_slice(&old[..self.places.successors]);
            }
        }
        let work = warming.work.saturating_add(kernel.earlier_work.load(Relaxed));
        let busy = work > Native::cost(&kernel.plan) || kernel.native.get().is_some();
        if self.tier == Tier::Native || self.tier == Tier::Adaptive && busy {
            self.compiled[index] = kernel.native.get_or_init(|| Native::new(&kernel.plan)).as_ref();
        }
        let (Kernel { plan, portable, .. }, Warming { work, registers }) = (&**kernel, warming);
        match (self.compiled[index], &mut self.ledger) {
            (Some(native), _) => native.run(&mut self.memory),
            (None, None) => portable.run(plan, registers, &mut self.memory, work),
            (None, Some(ledger)) => {
                let mut last = 0;
                let answer =
                    portable.run_charging(plan, registers, &mut self.memory, &mut |account| {
                        last = account as usize;
                        ledger.steps[last] += 1;
                    });
                // Without a random move, the next question is for the list.
                ledger.given_up[last] +=
                    u64::from(answer == GIVE_UP && question != Question::Sample);
                answer
            }
        }
    }
}

/// A kernel that many short searches use is as busy as one that a long search does.
impl Drop for Machine<'_> {
    fn drop(&mut self) {
        for (kernel, warming) in self.engine.kernels.0.iter().zip(&self.warming) {
            if let Some(kernel) = kernel.get().filter(|kernel| kernel.native.get().is_none()) {
                kernel.earlier_work.fetch_add(warming.work, Relaxed);
            }
        }
    }
}

/// The plans that answer each question about a state, as text.
pub fn plans(engine: &Engine, state: &[u64]) -> Vec<String> {
    let (stop, side) = (engine.rules.stop_id(state), engine.rules.turn(state));
    let is_asked = |question: &&Question| match question {
        Question::Ban => engine.rules.has_history_bans(),
        Question::Settle => engine.rules.stops[stop].may_be_silent,
        _ => true,
    };
    QUESTIONS
        .iter()
        .filter(is_asked)
        .map(|&question| lower(engine, question, stop, side).to_string())
        .collect()
}
