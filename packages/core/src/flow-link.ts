/** The flow's page in the console. */
export function flowLink(origin: string, flowId: string): string {
  return `${origin}/flows/${flowId}`;
}
