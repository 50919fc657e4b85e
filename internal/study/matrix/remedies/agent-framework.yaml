- name: skip-replacements
  how: Leave the contents whose merge_mode is "replace" out of each update that is shown.
  cost: Text that comes only in a closing event is not shown.
- name: require-finish-reason
  how: Raise in a chat middleware on a reply that has no finish reason.
  cost: Every run fails on a provider that sends no finish reason, and the error of a failed response is lost.
  breaks: [finish-missing, error-with-finish, responses-failed-after-tool, responses-status-failed]
- name: require-text-or-call
  how: Raise in a chat middleware on a reply that has neither text nor calls, or lacks the call that it announces.
  cost: The run ends with an error, also where the model had nothing to add or a whole answer was only mislabelled.
  breaks: [follow-up-after-limit, responses-status-failed]
- name: results-as-objects
  how: Wrap each tool's result in a JSON object, in a function middleware.
  cost: The model reads each result inside an object, with its text escaped.
