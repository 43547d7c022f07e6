// The names of the places in arrays, and of the numbers that several files share.
// The game's preprocessor would take a comment at the end of a #define into its value, so none has one.

// A position or a direction.
#define X 0
#define Y 1
#define Z 2

// The first and second of any pair, such as a name and its value or the two ends of a ray.
#define FIRST 0
#define SECOND 1

// What the game's own commands return.
#define VERSION_PRODUCT 1
#define VERSION_NUMBER 2
#define PLAN_POS 0
#define PLAN_MODE 1
#define TIMEOUT_LONGEST 2
#define ROAD_TYPE 0
#define ROAD_IS_FOOTPATH 2
#define PARTS_NAMES 0
#define PARTS_DAMAGE 2
#define SURFACE_POS 0
#define SURFACE_OBJECT 2

// The rows of the protocol, as docs/sqf-protocol.md gives them.
#define TEAM_ID 0
#define TEAM_MACHINE 3
#define TEAM_MODE 4
#define TEAM_SEEN 5
#define TEAM_LEADER 7
#define TEAM_VEHICLES 8
#define TEAM_GOAL 9
#define TEAM_TARGET 10

#define LEADER_VEHICLE 2

#define VEHICLE_ID 0
#define VEHICLE_NAME 10
#define VEHICLE_MACHINE 11

#define TOWN_NAME 0
#define TOWN_POS 1
#define TOWN_OWNER 2

#define SIZE_LENGTH 0
#define SIZE_WIDTH 1

// The sidecar's answers.
#define ANSWER_TYPE 0
#define ANSWER_ERROR 1
#define ANSWER_WANTS_ROADS 1
#define ANSWER_PLAYER_RADIUS 2
#define ANSWER_FLIP_TILT 3
#define ANSWER_FLIP_REACH 4
#define ANSWER_OBSERVE 5
#define ANSWER_POLICY 6
#define ANSWER_COMMANDS 2
#define ANSWER_LOG 3

#define LOG_MACHINE 0
#define LOG_LINE 1

// A command as the sidecar sends it.
#define SENT_ID 0
#define SENT_DO 1
#define SENT_UNTIL 3
#define SENT_SUBJECT_KIND 4
#define SENT_SUBJECT_ID 5
#define SENT_ARGUMENTS 6

// A command on its way between machines. Its subject is a group or an object.
#define COMMAND_ID 0
#define COMMAND_DO 1
#define COMMAND_UNTIL 2
#define COMMAND_SUBJECT 3
#define COMMAND_ARGUMENTS 4
#define COMMAND_HOPS 5

// A reply of the extension, and the states that it may give. docs/extension.md has them.
#define REPLY_STATE 0
#define REPLY_TEXT 1
#define STATE_NO_EXTENSION (-1)
#define STATE_NO_SIDECAR 0
#define STATE_WANTS_WORLD 1
#define STATE_LINKED 2
#define STATE_PIECE 3
#define STATE_LAST_PIECE 4
#define STATE_ERROR 5

// winch_link, which the server publishes. The pace is the seconds between two samples of a moving group.
#define LINK_UP 0
#define LINK_PLAYER_RADIUS 1
#define LINK_FLIP_TILT 2
#define LINK_FLIP_REACH 3
#define LINK_OBSERVE 4
#define LINK_PAUSED 5
#define LINK_PACE 6

// A machine's report to the server.
#define REPORT_PLAYER 0
#define REPORT_TIME 1
#define REPORT_ROWS 2
#define REPORT_HAS_SCREEN 3
#define REPORT_LANGUAGE 4
#define REPORT_CAMERA 5

// What the server keeps of a machine's last report.
#define MACHINE_PLAYER 0
#define MACHINE_CLOCK_AHEAD 1
#define MACHINE_LANGUAGE 2
#define MACHINE_CAMERA 3

// A group's task, from winch_fnc_task.
#define TASK_MODE 0
#define TASK_GOAL 1
#define TASK_TARGET 2

// What winch_fnc_muster returns.
#define MUSTER_VEHICLES 0
#define MUSTER_DISMOUNTED 1

// What winch_fnc_factsOf returns.
#define FACTS_CLASS 0
#define FACTS_KIND 1
#define FACTS_SIZE 2
#define FACTS_PRECISION 3

// A group's course: see machine\course.sqf.
#define COURSE_INDEX 0
#define COURSE_POS 1
#define COURSE_TYPE 2
#define COURSE_COUNT 3
#define COURSE_REACHED 4
#define COURSE_MOVED_AT 5
#define COURSE_PLANNED_AT 6
#define COURSE_DROPPED_NEAR 7
#define COURSE_DROPS 8
#define COURSE_GUARDED_UNTIL 9
#define COURSE_MOVED_TO 10

// A move order: see machine\move.sqf.
#define MOVE_SCRIPT 0
#define MOVE_MISSION_GOAL 1
#define MOVE_KNOWN_GOALS 2
#define MOVE_POINTS_REACHED 3
#define MOVE_NUMBER 4

// A pose of a hull on a tow's path, and then the leg that starts there: 1 forward or -1 backward, degrees, metres and the speed.
#define POSE_POS 0
#define POSE_DIR 1
#define POSE_WAY 2
#define POSE_TURN 3
#define POSE_LENGTH 4
#define POSE_SPEED 5

// A waypoint is there within this many metres, or its own radius if that is more.
#define ARRIVAL_RADIUS 20
// A driver who stops within this many metres beyond the waypoint's radius has done his best.
#define NEARLY_THERE 50
// Below this many km/h a vehicle stands.
#define STANDING_SPEED 2
// A vehicle or a crewman with more damage than this gets no push and no move order, either of which may end in a crash.
#define MAX_DAMAGE 0.5
// The deadline of a command that has none.
#define NEVER 1e9
