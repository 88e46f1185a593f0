// The form that starts a game.

import { listenToPresets } from "../editor/presets.js";

listenToPresets(document.getElementById("start"));
