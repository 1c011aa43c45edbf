// The words of the Chinese checkers screen.

/** @type {import("../types").Words} */
export const WORDS = {
  white: ["White", "白方"],
  yellow: ["Yellow", "黄方"],
  blue: ["Blue", "蓝方"],
  purple: ["Purple", "紫方"],
  green: ["Green", "绿方"],
  pass: ["pass", "停走"],
  rotate: ["Rotate", "旋转"],
  endTurn: ["End turn", "走完"],
  ranking: ["Ranking", "名次"],
  "checkers.hopOn": ["Hop on, or tap the marble to stop here.", "可继续跳；再点一下棋子就停在这里。"],
  "checkers.illegal": ["{text}.", "{text}。"],
  rules: ["Rules", "规则"],
  "rules.aim": [
    "Bring your ten marbles to the opposite corner, which bears your colour and shape. You finish when that corner " +
      "is full and at least one marble in it is yours.",
    "把十颗棋子走到对面标有己方颜色和图形的角。该角填满，且其中至少有一颗是己方棋子，即告完成。",
  ],
  "rules.moves": [
    "In a turn, step to a neighbouring hole, or hop over one adjacent marble of any colour to the empty hole beyond, " +
      "as many times as you like. Choose a marble, and then each hole in turn or the one where it is to stop.",
    "每次可走到相邻的空位，或隔着一颗相邻的任意棋子跳到其后的空位，并可连跳。先选棋子，再逐跳点选，或直接点最终的落点。",
  ],
  "rules.end": [
    "Play goes on for the remaining places. After {rounds} rounds in which nobody gets nearer than they have been, " +
      "the game ends and is ranked by the distance left.",
    "有人完成后，其余各方继续争夺名次。若连续 {rounds} 轮无人比以往更接近终点，对局结束，按剩余距离排名。",
  ],
  "checkers.boardHelp": [
    "The board. Point with the arrow keys, and press Enter to choose a marble and then the hole where it stops.",
    "棋盘。用方向键移动光标，按回车选子，再选落点。",
  ],
  "checkers.reachable": ["reachable", "可到达"],
  "checkers.label": ["Chinese checkers for {count}", "{count} 人跳棋"],
  "checkers.players": ["{count} players", "{count} 人"],
  "seat.host": ["A person here", "本机玩家"],
  "seat.guest": ["A friend, by link", "联网好友"],
  "seat.level1": ["Hanxin 1 · Easy", "韩信 1 级 · 简单"],
  "seat.level2": ["Hanxin 2 · Steady", "韩信 2 级 · 中等"],
  "seat.level3": ["Hanxin 3 · Strong", "韩信 3 级 · 困难"],

  "checkers.waiting": ["Waiting for their move.", "等待对方走棋。"],
  "checkers.stalling": [
    "Rounds left for someone to make progress: {rounds}",
    "再过 {rounds} 轮仍无进展，对局即告结束。",
  ],
  "checkers.distance": ["{distance} to go", "还差 {distance} 格"],
  "checkers.finished": ["finished", "已完成"],
  "checkers.finishes": ["{side} finishes {place}.", "{side}获得{place}。"],
  "checkers.wins": ["{side} wins", "{side}获胜"],
  "checkers.tie": ["First place is shared", "并列第一"],
  "place.1": ["1st", "第一名"],
  "place.2": ["2nd", "第二名"],
  "place.3": ["3rd", "第三名"],
  "place.4": ["4th", "第四名"],
  "place.5": ["5th", "第五名"],
  "place.6": ["6th", "第六名"],
  "ending.finished": ["Every place is decided.", "名次已全部决出。"],
  "ending.stalled": ["Nobody made progress in {rounds} rounds.", "连续 {rounds} 轮没有进展，按剩余距离排名。"],
  "ending.tooLong": ["The game reached the limit of 20,000 turns.", "已达 20000 步上限，按剩余距离排名。"],

  "checkers.download": ["Download the game", "下载棋谱"],
  "checkers.position": ["This position:", "当前局面："],
  "checkers.pasteHere": ["Or paste a game or a position here", "或在此粘贴棋谱、局面"],
  "checkers.occupied": ["That hole is taken.", "那里已有棋子。"],
  "checkers.unreachable": ["No step or chain of hops leads there.", "走一步或连跳都到不了那里。"],
  "checkers.noHost": ["Keep one seat for yourself or for Hanxin.", "请至少给自己或韩信留一个座位。"],
};
