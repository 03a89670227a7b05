// Written by Hookbeans, which replaces this file. It gives Pi command hooks: each command gets Pi's event as JSON, with
// the session's id and folder, and answers as it would to Claude Code.
import { spawn } from "node:child_process";

const hooks = HOOKS_TABLE;

const DEFAULT_SECONDS = 600;

/** Resolves to the command's answer. One that fails has no opinion, unless its entry says to refuse. */
function run(hook, payload) {
  return new Promise((resolve) => {
    const refuse = (reason) => resolve({ decision: "block", reason });
    const fail = (cause) => (hook.failClosed ? refuse(`A hook could not check this: ${cause}.`) : resolve({}));
    const line = (process.platform === "win32" && hook.commandWindows) || hook.command;
    const child = spawn(line, { shell: true, cwd: payload.cwd, windowsHide: true });
    const timer = setTimeout(
      () => {
        fail("it timed out");
        child.kill("SIGKILL");
        child.stdout.destroy();
        child.stderr.destroy();
      },
      (hook.timeout ?? DEFAULT_SECONDS) * 1000,
    );
    let out = "";
    let err = "";
    child.stdout.setEncoding("utf8").on("data", (text) => (out += text));
    child.stderr.setEncoding("utf8").on("data", (text) => (err += text));
    child.stdin.on("error", () => {}).end(JSON.stringify(payload)); // A command need not read its input.
    child.on("error", (error) => fail(error.message));
    child.on("close", (code) => {
      clearTimeout(timer);
      if (code === 2) return refuse(err.trim() || "A hook refused this.");
      if (code !== 0) return fail(`it exited with ${code}`);
      try {
        resolve(JSON.parse(out.trim() || "{}") ?? {});
      } catch {
        fail("its answer is not JSON");
      }
    });
  });
}

/** Runs an event's commands in turn. Each sees the input or output as the one before left it. */
async function ask(event, ctx, more = {}) {
  const merged = { context: [] };
  for (const hook of hooks[event.type] ?? []) {
    if (hook.matcher && event.toolName && !new RegExp(`^(?:${hook.matcher})$`).test(event.toolName)) continue;
    const session = ctx.sessionManager;
    const where = { session_id: session.getSessionId(), transcript_path: session.getSessionFile(), cwd: ctx.cwd };
    const answer = await run(hook, { ...event, ...(merged.content && { content: merged.content }), ...where, ...more });
    const own = answer.hookSpecificOutput ?? {};
    if (answer.systemMessage) ctx.ui.notify(answer.systemMessage, "warning");
    if (own.additionalContext) merged.context.push(own.additionalContext);
    if (typeof own.updatedToolOutput === "string") merged.content = [text(own.updatedToolOutput)];
    if (own.updatedInput && event.type === "tool_call") {
      for (const key of Object.keys(event.input)) delete event.input[key];
      Object.assign(event.input, own.updatedInput);
    }
    const reason = own.permissionDecisionReason || answer.reason;
    if (own.permissionDecision === "ask") merged.question = reason || "Run this?";
    if (own.permissionDecision === "deny" || answer.decision === "block") {
      return { ...merged, refusal: reason || "A hook refused this." };
    }
  }
  return merged;
}

const text = (value) => ({ type: "text", text: value });
const hidden = (content) => ({ customType: "hookbeans", content, display: false });

/** The harness opens with its state whenever a prompt or a session starts, and is silent while it is off. */
function showHarness(ctx, said) {
  const on = said.some((piece) => /^Hookbeans harness: on\./m.test(piece ?? ""));
  if (ctx.hasUI) ctx.ui.setStatus("hookbeans-harness", on ? "harness" : undefined);
}

export default function (pi) {
  let waiting = []; // Context can only be given as a turn starts.
  let stopBlocked = false;

  pi.on("session_start", async (event, ctx) => {
    waiting = (await ask(event, ctx)).context;
    showHarness(ctx, waiting);
  });

  pi.on("session_compact", async (_event, ctx) => {
    waiting.push(...(await ask({ type: "session_start", reason: "compact" }, ctx)).context);
  });

  pi.on("input", async (event, ctx) => {
    stopBlocked = false;
    const { refusal, context } = await ask({ ...event, images: undefined }, ctx);
    showHarness(ctx, [refusal, ...context]);
    if (!refusal) return void waiting.push(...context);
    if (ctx.hasUI) ctx.ui.notify(refusal, "error");
    else console.error(refusal);
    return { action: "handled" };
  });

  pi.on("before_agent_start", () => (waiting.length ? { message: hidden(waiting.splice(0).join("\n\n")) } : undefined));

  pi.on("tool_call", async (event, ctx) => {
    const { refusal, question } = await ask(event, ctx);
    if (refusal) return { block: true, reason: refusal };
    if (question && !(await ctx.ui.confirm(question, `${event.toolName} ${JSON.stringify(event.input)}`))) {
      return { block: true, reason: `This needs the user's approval, which was not given. ${question}` };
    }
  });

  pi.on("tool_result", async (event, ctx) => {
    const { content, context, refusal } = await ask(event, ctx);
    const added = [...context, ...(refusal ? [refusal] : [])].map(text);
    if (content || added.length) return { content: [...(content ?? event.content), ...added] };
  });

  pi.on("agent_before_settle", async (event, ctx) => {
    if (event.outcome !== "completed") return; // The person interrupted, or the model failed.
    const { refusal } = await ask({ type: event.type, outcome: event.outcome }, ctx, { stop_hook_active: stopBlocked });
    stopBlocked = Boolean(refusal);
    if (refusal) return { entries: [...event.entries, { type: "custom_message", ...hidden(refusal) }], continue: true };
  });

  pi.on("session_shutdown", async (event, ctx) => void (await ask(event, ctx)));
}
