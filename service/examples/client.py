"""Plays one deal against three bots, and knows no rule of the game.

Usage: python client.py [HOST:PORT]
"""

import sys
import uuid

import grpc
from google.protobuf.text_format import MessageToString

from tienlen.v1 import game_service_pb2 as pb
from tienlen.v1.game_service_pb2_grpc import GameServiceStub
from tienlen.v1.view_pb2 import PHASE_DEAL_OVER

address = sys.argv[1] if len(sys.argv) > 1 else "127.0.0.1:50051"

with grpc.insecure_channel(address, [("grpc.enable_http_proxy", 0)]) as channel:
    service = GameServiceStub(channel)

    # The request id makes this call safe to send again.
    table = service.CreateTable(pb.CreateTableRequest(request_id=str(uuid.uuid4()), name="Python"))
    table_id = table.view.table_id
    token = [("authorization", f"Bearer {table.token}")]

    # Each message has the new events, and the table as it stands after them.
    for news in service.WatchEvents(pb.WatchEventsRequest(table_id=table_id), metadata=token):
        for event in news.events:
            print(MessageToString(event, as_one_line=True))
        view = news.view
        if view.phase == PHASE_DEAL_OVER:
            print(f"place {view.deal.places[view.seat]}, coins {view.deal.net[view.seat]}")
            break
        if view.deal.legal_moves:  # it is our turn
            move = max(view.deal.legal_moves, key=lambda move: len(move.play.cards))
            request = pb.PlayRequest(table_id=table_id, turn_id=view.turn_id, move=move)
            service.Play(request, metadata=token)
