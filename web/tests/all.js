// Every browser test, in one process, since starting a browser is the slow part.
import "./playing.js";
import "./records.js";
import "./gestures.js";
import "./network.js";
import "./keeping.js";
import "./telling.js";
import "./learning.js";
import "./checkers.js";
