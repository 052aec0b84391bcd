/* Diagnosis of a program's first line. For a script, errno is misleading, because it refers to the
 * interpreter on the #! line. Each function returns a message in scratch memory, or nullptr. */
#ifndef LIMN_SHEBANG_H
#define LIMN_SHEBANG_H

/* Explain why the exec of `program`, which exists, failed with `exec_errno`. */
const char *diagnose_exec_failure(const char *program, int exec_errno);

/* Explain why `program` exited with status 127, if it is certain that env(1), on its #! line, could
 * not find the interpreter. */
const char *diagnose_env_failure(const char *program);

/* Describe a CR at the end of the #! line of `program`. Some interpreters accept one after an
 * option, so this does not prove that `program` cannot run. */
const char *diagnose_carriage_return(const char *program);

#endif
