//! A running program that answers in lines, and that cannot hang or outlive its owner.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crate::error::{Error, Result};
use crate::host::Conversation;
use crate::monitor::Monitor;

/// The longest answer, with its line end.
const MAX_LINE_BYTES: usize = 65_536;
/// How long a program has to leave by itself.
const GRACE: Duration = Duration::from_secs(2);
/// How often a wait looks for Ctrl-C, and for the program's death.
const POLL: Duration = Duration::from_millis(20);

pub struct Process {
    child: Child,
    /// See [`group::keeper`].
    keeper: Option<Child>,
    /// Dropping this closes the program's input.
    questions: Option<Sender<String>>,
    answers: Receiver<Vec<u8>>,
    timeout: Duration,
    monitor: Monitor,
    /// Whether the last question had a good answer. If not, the program gets no time to leave.
    is_sound: bool,
}

impl Process {
    /// The program's standard error stays ours, so that its own messages reach the user.
    pub fn start(mut command: Command, timeout: Duration, monitor: &Monitor) -> Result<Self> {
        let failed = |error: io::Error| Error::Failed(format!("it cannot be started: {error}"));
        group::lead(command.stdin(Stdio::piped()).stdout(Stdio::piped()));
        let mut child = command.spawn().map_err(failed)?;
        let pipes = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let ((questions, asked), (answered, answers)) = (mpsc::channel(), mpsc::channel());
        let (keeper, questions) = (group::keeper(&child), Some(questions));
        let process = Self {
            child,
            keeper,
            questions,
            answers,
            timeout,
            monitor: monitor.clone(),
            is_sound: false,
        };
        thread::Builder::new().spawn(move || relay(pipes, &asked, &answered)).map_err(failed)?;
        Ok(process)
    }

    fn exchange(&mut self, question: String) -> Result<Vec<u8>> {
        if self.questions.as_ref().is_none_or(|questions| questions.send(question).is_err()) {
            return Err(self.gone());
        }
        // Waits are added up, since a clock would also count the time between Ctrl-Z and `fg`.
        let (poll, mut waited) = (POLL.min(self.timeout), Duration::ZERO);
        loop {
            // Asked before the wait, so that an answer given just before leaving still counts.
            let has_left = matches!(self.child.try_wait(), Ok(Some(_)));
            match self.answers.recv_timeout(poll) {
                Ok(line) if line.len() > MAX_LINE_BYTES => {
                    let cause = format!("it wrote a line of more than {MAX_LINE_BYTES} bytes");
                    return Err(Error::Failed(cause));
                }
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Timeout) if !has_left => self.monitor.check()?,
                Err(_) => return Err(self.gone()),
            }
            waited += poll;
            if waited >= self.timeout {
                return Err(Error::Failed(format!(
                    "it gave no answer within {} s\nhelp: have it read every line, and end and \
                     flush each answer; if it is only slow, raise `timeout`",
                    self.timeout.as_secs_f64()
                )));
            }
        }
    }

    fn gone(&mut self) -> Error {
        Error::Failed(match self.await_exit() {
            Some(status) => format!("it ended without an answer ({status})"),
            None => "it closed its standard output without an answer".to_owned(),
        })
    }

    fn await_exit(&mut self) -> Option<ExitStatus> {
        let deadline = Instant::now() + GRACE;
        loop {
            let status = self.child.try_wait().ok()?;
            if status.is_some() || Instant::now() >= deadline || self.monitor.check().is_err() {
                return status;
            }
            thread::sleep(Duration::from_millis(1));
        }
    }
}

impl Conversation for Process {
    fn ask(&mut self, question: String, read: &mut dyn FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let answer = self.exchange(question).and_then(|line| read(&line));
        self.is_sound = answer.is_ok();
        // A scheduler signals all of a job's processes at once, and that is no crash.
        self.monitor.check().and(answer)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.questions = None;
        if self.is_sound {
            self.await_exit();
        }
        group::kill(&self.child);
        for child in self.keeper.iter_mut().chain([&mut self.child]) {
            // A failure here means that the process has gone already.
            let _ = child.kill().and_then(|()| child.wait());
        }
    }
}

/// Does the writing and reading, either of which can block for ever, on a thread of its own.
fn relay(pipes: (ChildStdin, ChildStdout), asked: &Receiver<String>, answered: &Sender<Vec<u8>>) {
    let (mut input, mut output) = (pipes.0, BufReader::new(pipes.1));
    for question in asked {
        // A program that has stopped reading may have said why, so its output is read either way.
        let _ = input.write_all(question.as_bytes());
        let mut line = Vec::new();
        let read = output.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line);
        if read.is_err() || line.is_empty() || answered.send(line).is_err() {
            return;
        }
    }
    drop(input);
    // Last words must not meet a closed pipe.
    let _ = io::copy(&mut output.take(MAX_LINE_BYTES as u64), &mut io::sink());
}

/// The program leads a process group, so that whatever it starts can be ended with it.
#[cfg(unix)]
mod group {
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    use rustix::process::{Pid, Signal, kill_process_group};

    pub fn lead(command: &mut Command) {
        command.process_group(0);
    }

    /// A member of the group that ends it once our end of a pipe closes, which the system sees to
    /// even after a `kill -9`. It also keeps the group's number from going to a stranger.
    pub fn keeper(leader: &Child) -> Option<Child> {
        Command::new("/bin/sh")
            .args(["-c", "trap '' HUP INT TERM; read line; kill -s KILL 0"])
            .process_group(leader.id().try_into().ok()?)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .ok()
    }

    pub fn kill(leader: &Child) {
        // A failure means that the group is empty already.
        let _ = kill_process_group(Pid::from_child(leader), Signal::KILL);
    }
}

/// Without process groups, only the program itself is ended.
#[cfg(not(unix))]
mod group {
    use std::process::{Child, Command};

    pub fn lead(_: &mut Command) {}

    pub fn keeper(_: &Child) -> Option<Child> {
        None
    }

    pub fn kill(_: &Child) {}
}
