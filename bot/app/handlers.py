"""Which code does which kind of job. A process claims only the kinds that it has handlers for."""

from bot import jobs
from bot.intake import notices
from bot.queue.runner import Handler
from bot.schedule.scheduler import ReminderSender
from bot.storage.database import Database
from bot.threads import purging
from bot.threads.erasure import Eraser
from bot.threads.retention import Retention
from bot.threads.rewrite import Rewriter
from bot.threads.summaries import Summariser
from bot.turn.answer import Turns
from bot.turn.tasks import Tasks


def for_conversations(
    turns: Turns,
    tasks: Tasks,
    run_command: Handler,
    reminders: ReminderSender,
    rewriter: Rewriter,
    summariser: Summariser,
) -> dict[str, Handler]:
    return {
        jobs.QuestionJob.kind: turns.answer,
        jobs.CommandJob.kind: run_command,
        jobs.NoticeJob.kind: notices.deliver,
        jobs.ReminderJob.kind: reminders.send,
        jobs.TaskJob.kind: tasks.run,
        jobs.ChangeJob.kind: rewriter.apply_change,
        jobs.SummaryJob.kind: summariser.apply,
    }


def for_giving_up(turns: Turns, tasks: Tasks) -> dict[str, Handler]:
    return {
        jobs.QuestionJob.kind: turns.set_aside,
        jobs.CommandJob.kind: turns.set_aside,
        jobs.TaskJob.kind: tasks.set_aside,
    }


def for_maintenance(
    db: Database, rewriter: Rewriter, eraser: Eraser, retention: Retention
) -> dict[str, Handler]:
    return {
        jobs.EraseJob.kind: eraser.erase_in_thread,
        jobs.FinishErasureJob.kind: eraser.finish,
        jobs.RetractJob.kind: rewriter.retract,
        jobs.UpkeepJob.kind: retention.upkeep,
        jobs.ExpireJob.kind: retention.expire,
        jobs.WipeJob.kind: rewriter.wipe,
        jobs.PurgeJob.kind: lambda attempt, job: purging.purge(db, attempt, job),
        jobs.ScrubJob.kind: lambda _attempt, _job: purging.scrub(db),
    }
