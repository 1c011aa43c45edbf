// Every browser test, in one process, since starting Chromium is the slow part.
import "./playing.js";
import "./records.js";
import "./network.js";
import "./checkers.js";
