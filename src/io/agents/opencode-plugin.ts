import { type Connection, hookCommand, PROGRAM, serverName } from './entries.js'

/** opencode runs no hook commands, so this plugin does. It has `server` for opencode 1, and `setup` for opencode 2. */
export function opencodePlugin(connection: Connection): string {
  return `// Written by ${PROGRAM} for the board ${encodeURI(connection.board)}: install rewrites this file, and uninstall removes it.
import { exec } from "node:child_process";

const SESSION_START = ${JSON.stringify(hookCommand('session-start', connection))};
const AFTER_EDIT = ${JSON.stringify(hookCommand('after-edit', connection))};

// Gives the text for the model, if there is any. A hook that fails must not fail the session.
function run(command, event) {
  return new Promise((resolve) => {
    const child = exec(command, { cwd: event.cwd, timeout: 30000, windowsHide: true }, (error, stdout) =>
      resolve(error ? "" : stdout),
    );
    child.stdin.on("error", () => {}).end(JSON.stringify(event));
  });
}

// One brief for a session, until it is compacted, so that its prompt stays cached.
const briefs = new Map();

function briefFor(session, cwd) {
  if (!briefs.has(session)) briefs.set(session, run(SESSION_START, { cwd }));
  return briefs.get(session);
}

function afterEdit(tool, input, cwd) {
  return /edit|write|patch/.test(tool) && run(AFTER_EDIT, { cwd, tool_name: tool, tool_input: input });
}

export default {
  id: ${JSON.stringify(serverName(connection))},

  server: async ({ directory }) => ({
    async "experimental.chat.system.transform"({ sessionID }, output) {
      const text = await briefFor(sessionID, directory);
      if (text) output.system.push(text);
    },
    async "experimental.session.compacting"({ sessionID }) {
      briefs.delete(sessionID);
    },
    async "tool.execute.after"({ tool, args }, output) {
      const text = await afterEdit(tool, args, directory);
      if (text) output.output += "\\n\\n" + text;
    },
  }),

  async setup({ location, session, tool }) {
    await session?.hook("context", async (event) => {
      const text = await briefFor(event.sessionID, location.directory);
      if (text) event.system.push({ type: "text", text });
    });
    await session?.hook("compaction", (event) => void briefs.delete(event.sessionID));
    await tool?.hook("execute.after", async (event) => {
      const text = event.status === "completed" && (await afterEdit(event.tool, event.input, location.directory));
      if (!text) return;
      const { content = [] } = event.result;
      const parts = typeof content === "string" ? [{ type: "text", text: content }] : content;
      event.result = { ...event.result, content: [...parts, { type: "text", text }] };
    });
  },
};
`
}
