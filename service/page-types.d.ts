// The service's types for the page's JSDoc comments, in their JSON form. `make lint` generates the
// modules that this imports from proto/.

import type { DescMessage, MessageJsonType } from "@bufbuild/protobuf";
import type * as events from "./build/tienlen/v1/events_pb.js";
import type * as service from "./build/tienlen/v1/game_service_pb.js";
import type * as guide from "./build/tienlen/v1/guide_pb.js";
import type * as profile from "./build/tienlen/v1/profile_pb.js";
import type * as review from "./build/tienlen/v1/review_pb.js";
import type * as standings from "./build/tienlen/v1/standings_pb.js";
import type * as study from "./build/tienlen/v1/study_pb.js";
import type * as view from "./build/tienlen/v1/view_pb.js";

type Methods = (typeof service.GameService)["method"];
type Json<M extends Api.Method, Part extends "input" | "output"> = Methods[Uncapitalize<M> &
  keyof Methods][Part] extends infer Schema extends DescMessage
  ? MessageJsonType<Schema>
  : never;

declare global {
  namespace Api {
    type Method = Capitalize<keyof Methods>;
    type Request<M extends Method> = Json<M, "input">;
    type Response<M extends Method> = Json<M, "output">;

    /** A Connect error. Each detail's `debug` is that detail in JSON. */
    type Error = { code?: string; message?: string; details?: { debug?: object }[] };

    type Allowed = view.AllowedJson;
    type DailyResult = profile.DailyResultJson;
    type Device = profile.DeviceJson;
    type Event = events.EventJson;
    type Example = guide.ExampleJson;
    type HouseRule = guide.HouseRuleJson;
    type DealSource = study.DealSourceJson;
    type Mark = profile.MarkJson;
    type Marking = study.MarkingJson;
    type PastDeal = profile.PastDealJson;
    type Profile = profile.ProfileJson;
    type Ranked = profile.RankedJson;
    type Rating = profile.RatingJson;
    type Replay = study.ReplayJson;
    type ResultSplit = study.ResultSplitJson;
    type Tally = profile.TallyJson;
    type Move = view.MoveJson;
    type PaymentEvent = events.PaymentEventJson;
    type Player = view.PlayerJson;
    type PlayEvent = events.PlayEventJson;
    type Preset = guide.PresetJson;
    type Price = guide.PriceJson;
    type Standing = standings.StandingJson;
    type TableSummary = service.TableSummaryJson;
    type Talk = service.TalkJson;
    type Verdict = review.VerdictJson;
    type View = view.ViewJson;
  }
}
