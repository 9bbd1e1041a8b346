export const agentCallGraph = "agent-call";
