package classifier

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/openai/openai-go"
	"github.com/openai/openai-go/option"
	"github.com/openai/openai-go/packages/param"
	"github.com/tidwall/gjson"
)

// maxReplyBytes is many times what the longest permitted answer takes.
const maxReplyBytes = 1 << 20

// client sends requests to one endpoint, once each.
type client struct {
	base    *url.URL
	service openai.ChatCompletionService
}

// errUnreachable marks a failure to connect, which neither waiting nor another model will mend.
var errUnreachable = errors.New("cannot connect")

// errBrokenOff marks a connection that was lost on the way.
var errBrokenOff = errors.New("the connection failed")

// newClient takes nothing from the environment, not even a proxy: an agent may be able to set it.
func newClient(baseURL, key string) (*client, error) {
	base, err := url.Parse(baseURL)
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" {
		return nil, errors.New("classifier.baseUrl is not an http or https URL")
	}
	base.Path = strings.TrimSuffix(strings.TrimRight(base.Path, "/"), "/chat/completions") + "/"
	if base.Path == "/" && !strings.HasSuffix(baseURL, "/chat/completions") {
		base.Path = "/v1/"
	}
	options := []option.RequestOption{
		option.WithBaseURL(base.String()),
		// The library sleeps between retries without regard to the deadline.
		option.WithMaxRetries(0),
		option.WithMiddleware(limitReply),
		option.WithHTTPClient(&http.Client{
			Transport: &http.Transport{
				DialContext:            (&net.Dialer{Timeout: 10 * time.Second}).DialContext,
				IdleConnTimeout:        2 * time.Second,
				MaxResponseHeaderBytes: maxReplyBytes,
				WriteBufferSize:        32 << 10,
			},
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		}),
	}
	if key != "" {
		options = append(options, option.WithAPIKey(key))
	}
	for name, values := range base.Query() {
		options = append(options, option.WithQuery(name, values[0]))
	}
	return &client{base: base, service: openai.NewChatCompletionService(options...)}, nil
}

func limitReply(request *http.Request, next option.MiddlewareNext) (*http.Response, error) {
	response, err := next(request)
	if err == nil {
		response.Body = http.MaxBytesReader(nil, response.Body, maxReplyBytes)
	}
	return response, err
}

// requestBody puts the messages before the fields that differ between stages.
func requestBody(model, system, user, fields string) []byte {
	body := make([]byte, 0, (len(system)+len(user))*9/8+len(fields)+256)
	body = appendString(append(body, `{"model":`...), model)
	body = appendString(append(body, `,"messages":[{"role":"system","content":`...), system)
	body = appendString(append(body, `},{"role":"user","content":`...), user)
	return append(append(append(body, `}]`...), fields...), '}')
}

func appendString(body []byte, text string) []byte { return gjson.AppendJSONString(body, text) }

// post returns the body of a successful reply. It hands the library bytes and takes bytes back: its
// typed encoding is built by reflection on first use, and a hook's every use is the first.
func (c *client) post(ctx context.Context, body []byte) (gjson.Result, error) {
	var response *http.Response
	_, err := c.service.New(ctx, param.Override[openai.ChatCompletionNewParams](json.RawMessage("{}")),
		option.WithRequestBody("application/json", body), option.WithResponseBodyInto(&response))
	if response == nil {
		return gjson.Result{}, c.explain(ctx, err)
	}
	// With a response in hand, err is only the library's reading of an error's body, which is read again here.
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil && response.StatusCode == http.StatusOK {
		return gjson.Result{}, c.explain(ctx, err)
	}
	var reply gjson.Result
	if json.Valid(text) {
		reply = gjson.ParseBytes(text)
	}
	return reply, errorIn(response, reply)
}

// explain words a failure of the transport without the URL, which may hold a credential.
func (c *client) explain(ctx context.Context, err error) error {
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err
	}
	if ctx.Err() != nil {
		return errors.New("no answer in time")
	}
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return errors.New("the reply is longer than 1 MiB")
	}
	if failed, ok := errors.AsType[*net.OpError](err); ok && failed.Op == "dial" {
		return fmt.Errorf("%w to %s: %w", errUnreachable, c.base.Host, failed.Err)
	}
	return fmt.Errorf("%w: %w", errBrokenOff, err)
}
