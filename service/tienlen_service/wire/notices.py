"""A table's own events on the wire."""

from __future__ import annotations

from tienlen import notices
from tienlen.v1 import events_pb2 as pb
from tienlen.wording.text import plain_text
from tienlen_service.wire import optional


def write_notice(notice: notices.Notice) -> pb.Event:
    match notice:
        case notices.Join():
            return pb.Event(
                join=pb.JoinEvent(seat=notice.seat, name=notice.name, coins=notice.coins)
            )
        case notices.Leave():
            return pb.Event(leave=pb.LeaveEvent(seat=notice.seat, name=notice.name))
        case notices.Away():
            return pb.Event(away=pb.AwayEvent(seat=notice.seat))
        case notices.Back():
            return pb.Event(back=pb.BackEvent(seat=notice.seat))
        case notices.Ready():
            return pb.Event(ready=pb.ReadyEvent(seat=notice.seat))
        case notices.Vote():
            return pb.Event(vote=pb.VoteEvent(seat=notice.seat, wants_redeal=notice.wants_redeal))
        case notices.Level():
            return pb.Event(level=pb.LevelEvent(seat=notice.seat, level=notice.level))
        case notices.StepOut():
            return pb.Event(step_out=pb.StepOutEvent(seat=notice.seat))
        case notices.Connection():
            return pb.Event(
                connection=pb.ConnectionEvent(seat=notice.seat, connected=notice.connected)
            )
        case notices.Host():
            return pb.Event(host=pb.HostEvent(seat=notice.seat))
        case notices.Removed():
            return pb.Event(removed=pb.RemovedEvent(seat=notice.seat, name=notice.name))
        case notices.Latecomer():
            return pb.Event(latecomer=pb.LatecomerEvent(name=notice.name, waiting=notice.waiting))
        case notices.Start():
            return pb.Event(start=pb.StartEvent(seat=notice.seat))
        case notices.Pause():
            return pb.Event(pause=pb.PauseEvent(seat=notice.seat, paused=notice.paused))
        case notices.Hints():
            return pb.Event(hints=pb.HintsEvent(seat=notice.seat, allowed=notice.allowed))
        case notices.Admission():
            return pb.Event(admission=pb.AdmissionEvent(seat=notice.seat, allowed=notice.allowed))
        case notices.Length():
            return pb.Event(length=pb.LengthEvent(seat=notice.seat, deals=notice.deals))
        case notices.MatchEnd():
            return pb.Event(match_end=pb.MatchEndEvent(deals=notice.deals))
        case notices.Rematch():
            return pb.Event(rematch=pb.RematchEvent())
        case notices.Closure():
            return pb.Event(closure=pb.ClosureEvent(seat=notice.seat, closed=notice.closed))
        case notices.Recognition():
            return pb.Event(
                recognition=pb.RecognitionEvent(
                    seat=notice.seat, name=notice.name, stands=notice.stands
                )
            )
        case notices.Pardon():
            return pb.Event(pardon=pb.PardonEvent(name=notice.name))


def read_notice(message: pb.Event) -> notices.Notice | None:
    """None for any other type of event."""
    match message.WhichOneof("type"):
        case "join":
            return notices.Join(
                message.join.seat, plain_text(message.join.name), optional(message.join, "coins")
            )
        case "leave":
            return notices.Leave(message.leave.seat, plain_text(message.leave.name))
        case "away":
            return notices.Away(message.away.seat)
        case "back":
            return notices.Back(message.back.seat)
        case "ready":
            return notices.Ready(message.ready.seat)
        case "vote":
            return notices.Vote(message.vote.seat, message.vote.wants_redeal)
        case "level":
            return notices.Level(message.level.seat, plain_text(message.level.level))
        case "step_out":
            return notices.StepOut(message.step_out.seat)
        case "connection":
            return notices.Connection(message.connection.seat, message.connection.connected)
        case "host":
            return notices.Host(message.host.seat)
        case "removed":
            return notices.Removed(
                optional(message.removed, "seat"), plain_text(message.removed.name)
            )
        case "latecomer":
            return notices.Latecomer(plain_text(message.latecomer.name), message.latecomer.waiting)
        case "start":
            return notices.Start(message.start.seat)
        case "pause":
            return notices.Pause(message.pause.seat, message.pause.paused)
        case "hints":
            return notices.Hints(message.hints.seat, message.hints.allowed)
        case "admission":
            return notices.Admission(message.admission.seat, message.admission.allowed)
        case "length":
            return notices.Length(message.length.seat, message.length.deals)
        case "match_end":
            return notices.MatchEnd(message.match_end.deals)
        case "rematch":
            return notices.Rematch()
        case "closure":
            return notices.Closure(message.closure.seat, message.closure.closed)
        case "recognition":
            return notices.Recognition(
                message.recognition.seat,
                plain_text(message.recognition.name),
                message.recognition.stands,
            )
        case "pardon":
            return notices.Pardon(plain_text(message.pardon.name))
    return None
