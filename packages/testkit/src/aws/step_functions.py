"""moto's Step Functions interpreter, connected to our functions and corrected where it differs from AWS.

A machine's role says where its stage listens: role/PORT/STAGE. Lambda calls and status events are posted there.
"""

import copy
import functools
import json
import logging
import sys
import threading
import time
import types
import urllib.request

from moto.core.config import default_user_config
from moto.server import main
from moto.stepfunctions.exceptions import AWSError
from moto.stepfunctions.models import StateMachine
from moto.stepfunctions.parser.api import ExecutionStatus
from moto.stepfunctions.parser.asl.component.common.path import result_path
from moto.stepfunctions.parser.asl.component.common.retry import retrier_decl
from moto.stepfunctions.parser.asl.component.state.exec.state_task import lambda_eval_utils
from moto.stepfunctions.parser.asl.component.state.wait.wait_function.timestamp import Timestamp
from moto.stepfunctions.parser.asl.eval.callback.callback import CallbackOutcomeSuccess, CallbackPoolManager
from moto.stepfunctions.parser.asl.parse.asl_parser import AmazonStateLanguageParser
from moto.stepfunctions.parser.asl.utils import json_path
from moto.stepfunctions.parser.backend.execution import BaseExecutionWorkerCommunication, Execution
from moto.stepfunctions.parser.models import StepFunctionsParserBackend

RETRY_SPEED_UP = 100
direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def post(role_arn, name, body):
    _, port, stage = role_arn.split("/")
    with direct.open(f"http://127.0.0.1:{port}/{stage}/{name}", body) as reply:
        return reply.headers.get("x-amz-function-error"), reply.read().decode()


def invoke(env, parameters, **_):
    error, payload = post(env.aws_execution_details.role_arn, parameters["FunctionName"], parameters["Payload"])
    if error:
        raise lambda_eval_utils.LambdaFunctionErrorException(error, payload)
    env.stack.append({"Payload": json.loads(payload), "StatusCode": 200})


# As on AWS, a token works once, and not after its task or its execution has closed.
open_tasks = {}
add_task = CallbackPoolManager.add


class TaskTimedOut(AWSError):
    TYPE = "TaskTimedOut"
    STATUS = 400


def open_task(pool, token):
    close_tasks(pool)
    endpoint = add_task(pool, token)
    open_tasks[token] = endpoint
    return endpoint


def close_tasks(pool):
    return [endpoint for token in list(pool._pool)[-1:] if (endpoint := open_tasks.pop(token, None))]


def send_task_success(_, task_token, outcome):
    endpoint = open_tasks.pop(task_token, None)
    if not endpoint:
        raise TaskTimedOut("Task Timed Out")
    endpoint.notify(CallbackOutcomeSuccess(callback_id=task_token, output=outcome))


def send_task_heartbeat(_, task_token):
    if task_token not in open_tasks:
        raise TaskTimedOut("Task Timed Out")


def announce(execution):
    """The event that EventBridge would deliver."""
    detail = {"name": execution.name, "status": execution.status, "input": execution.execution_input}
    event = {"detail": {**detail, "stateMachineArn": execution.state_machine_arn}}
    try:
        post(execution.role_arn, "status", json.dumps(event).encode())
    except OSError:
        pass  # The stage has gone.


def terminated(worker):
    execution = worker.execution
    close_tasks(execution.exec_worker.env.callback_pool_manager)
    if execution.exec_status == ExecutionStatus.RUNNING:
        worker._reflect_execution_status()
        announce(execution)


def stop(execution, stop_date, error, cause):
    """As on AWS, a stop takes effect at once, even in a wait."""
    if execution.exec_status != ExecutionStatus.RUNNING:
        return
    execution.exec_status, execution.stop_date = ExecutionStatus.ABORTED, stop_date
    while not execution.exec_worker.env:
        time.sleep(0.005)
    execution.exec_worker.stop(stop_date=stop_date, cause=cause, error=error)
    for endpoint in close_tasks(execution.exec_worker.env.callback_pool_manager):
        endpoint.interrupt_all()
    threading.Thread(target=announce, args=[execution], daemon=True).start()


def one_at_a_time(function):
    lock = threading.Lock()

    def locked(*args, **kwargs):
        with lock:
            return function(*args, **kwargs)

    return locked


lambda_eval_utils.execute_lambda_function_integration = invoke
CallbackPoolManager.add = open_task
StepFunctionsParserBackend.send_task_success = send_task_success
StepFunctionsParserBackend.send_task_heartbeat = send_task_heartbeat
StepFunctionsParserBackend.start_execution = one_at_a_time(StepFunctionsParserBackend.start_execution)
BaseExecutionWorkerCommunication.terminated = terminated
Execution.stop = stop
# A machine holds its executions, and they hold locks, which cannot be copied.
StateMachine.__deepcopy__ = lambda machine, _: copy.copy(machine)
# moto parses a definition again for each execution, and a path for each use, which takes far longer than running them.
AmazonStateLanguageParser.parse = staticmethod(one_at_a_time(functools.cache(AmazonStateLanguageParser.parse)))
json_path.parse = functools.cache(json_path.parse)
result_path.parse = functools.cache(result_path.parse)
# moto rounds a wait for a timestamp down to whole seconds. On AWS it never ends early.
seconds_until = Timestamp._get_wait_seconds
Timestamp._get_wait_seconds = lambda wait, env: seconds_until(wait, env=env) + 1
retrier_decl.time = types.SimpleNamespace(sleep=lambda seconds: time.sleep(seconds / RETRY_SPEED_UP))

default_user_config["stepfunctions"] = {"execute_state_machine": True}
logging.getLogger("werkzeug").setLevel(logging.ERROR)
main(["--host", "127.0.0.1", "--port", sys.argv[1]])
