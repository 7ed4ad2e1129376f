import { defineRule } from "../core/rule";
import { codeSecrecy, isDynamic, serializedCode } from "../state/code";
import { turnCaptureOn } from "../state/fixes";

/** The engine strips `__provider` before it validates a resource. Only a remediation is shown it. */
export const serializedCodeCapture = defineRule({
  name: "serialized-code-capture",
  displayName: "Serialized code is visible to the pack",
  description: "Lets the pack read dynamic providers. It changes nothing.",
  level: "remediate",
  severity: "low",
  tags: ["portability"],
  remediationSteps: `At any level but remediate, dynamic providers go unchecked. ${turnCaptureOn.text}`,
  messages: {},
  covers: isDynamic,
  remediate(_resource, context) {
    context.remember(serializedCode);
    context.remember(codeSecrecy);
    return [];
  },
});
