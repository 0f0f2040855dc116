import { button, html, svg } from "../dom.js";
import { tr } from "../language.js";
import { toast } from "../toast.js";
import { Dialog } from "./dialog.js";

const QR_MARGIN = 4;

/** The table's link and its QR code. @param {import("../table/session.js").Session} session */
export function openInvitation(session) {
  const dialog = new Dialog(tr("Invite friends"));
  if (session.table.isWaiting)
    dialog.follow(session, () => session.table.isWaiting || dialog.close());
  dialog.load(async () => {
    const pageUrl = location.origin + location.pathname;
    const invitation = await session.connection.call("GetInvitation", { pageUrl }, { attempts: 3 });
    const { url = "", qrRows = [], localOnly } = invitation;
    const link = html("input", { type: "text", readonly: true, value: url });
    const copy = () => {
      link.select();
      // `navigator.clipboard` does not exist on plain HTTP, which is how most friends arrive.
      if (document.execCommand("copy")) toast(tr("The link is copied."));
    };
    // eslint-disable-next-line tscompat/tscompat -- it is offered only where it exists
    const share = () => navigator.share({ title: "Tiến lên", url }).catch(() => "cancelled");
    dialog.offer(
      "share" in navigator && button(tr("Share"), share, { icon: "share" }),
      button(tr("Copy the link"), copy, { class: "primary" }),
    );
    const advice = localOnly
      ? tr("Only this computer can open the link. To play with friends, run: tienlen host")
      : tr("Friends scan the code, or open the link.");
    const field = html("label", { class: "field" }, html("span", {}, tr("Link")), link);
    const words = html("div", { class: "stack" }, html("p", {}, advice), field);
    return [html("div", { class: "columns" }, qrCode(qrRows), words)];
  });
}

/** @param {string[]} rows */
function qrCode(rows) {
  const squares = rows.flatMap((row, y) =>
    [...row].map((square, x) => (square === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const size = rows.length + 2 * QR_MARGIN;
  const viewBox = `${-QR_MARGIN} ${-QR_MARGIN} ${size} ${size}`;
  const attributes = { class: "qr", viewBox, role: "img", "aria-label": tr("QR code") };
  return svg("svg", attributes, svg("path", { d: squares.join("") }));
}
