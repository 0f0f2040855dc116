import assert from "node:assert/strict";
import { test } from "node:test";
import { shortNames } from "../tienlen_service/web/js/people.js";

const CASES = [
  ["Nguyễn Thị Hồng Nhung, Nguyễn Văn An, Mai Anh", "Nhung, An, Mai Anh"],
  ["Nguyễn Hồng Nhung, Trần Tuyết Nhung, Nhung", "H. Nhung, T. Nhung, Nhung"],
  ["Nguyễn Văn An, Trần Văn An", "N. V. An, T. V. An"],
  ["Nguyễn Văn An, Nguyễn Văn An 2", "An, An 2"],
  ["Nguyễn Văn An, Ngô Việt An", "Nguyễn Văn An, Ngô Việt An"],
  ["Maximilienne, 🙂🙂 🙂🙂🙂🙂🙂🙂🙂 Bo", "Maximilienne, Bo"],
];

for (const [names, wanted] of CASES) {
  test(`${names} are called ${wanted}`, () => {
    assert.equal(shortNames(names.split(", ")).join(", "), wanted);
  });
}
