package converse

import (
	"net/http"

	"github.com/relay/relay/internal/base/rawjson"
)

// errorHeader names an error's type. Its body holds only a message.
const errorHeader = "X-Amzn-Errortype"

var exceptions = map[int]string{
	http.StatusUnauthorized: "UnrecognizedClientException", http.StatusForbidden: "AccessDeniedException",
	http.StatusNotFound: "ResourceNotFoundException", http.StatusRequestTimeout: "ModelTimeoutException",
	http.StatusFailedDependency: "ModelErrorException", http.StatusTooManyRequests: "ThrottlingException",
	http.StatusServiceUnavailable: "ServiceUnavailableException",
}

func errorType(status int) string {
	if name, known := exceptions[status]; known {
		return qualified(name)
	} else if status < http.StatusInternalServerError {
		return qualified("ValidationException")
	}
	return qualified("InternalServerException")
}

// qualified adds the namespace, which clients must cut off. It is a name, and nobody fetches it.
func qualified(exception string) string {
	return exception + ":http://internal.amazon.com/coral/com.amazon.bedrock/"
}

// Error implements [wire.API].
func (API) Error(_ int, message string) []byte { return []byte(errorBody(message)) }

func errorBody(message string) string {
	return string(rawjson.Encoder{}.Object(nil, object{{"message", message}}))
}
