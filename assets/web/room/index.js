// The entry of squall-room.js. Each export has the type of its declaration, so tsc holds the two together.

import * as clock from "./clock.js";
import { Room } from "./room.js";

/** @import * as Rooms from "../squall-room.js" */

/** @type {typeof Rooms.joinRoom} */
export const joinRoom = Room.join;
/** @type {typeof Rooms.RoomClock} */
export const RoomClock = clock.RoomClock;
