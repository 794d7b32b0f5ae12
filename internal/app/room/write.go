package room

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"regexp"
	"time"

	"github.com/squall/squall/internal/base/wire"
)

// An applyRequest asks a room to change its release from Base.
type applyRequest struct {
	Base    string `json:"base"`
	Release string `json:"release"`
}

var isHash = regexp.MustCompile(`^[0-9a-f]{64}$`).MatchString

func (h *Host) receiveApply(w http.ResponseWriter, r *http.Request) error {
	var a applyRequest
	if err := readJSON(w, r, &a); err != nil {
		return err
	}
	if a.Base == "" || !isHash(a.Release) {
		return refuse(http.StatusBadRequest, "base and release must each be a release's id: 64 hexadecimal digits")
	}
	v, err := h.apply(r.Context(), a.Base, a.Release)
	if err != nil {
		return err
	}
	return reply(w, h.statusOf(v))
}

func (h *Host) receiveCue(w http.ResponseWriter, r *http.Request) error {
	var d Direction
	if err := readJSON(w, r, &d); err != nil {
		return err
	}
	cued, err := h.cue(r.Context(), d)
	if err != nil {
		return err
	}
	return reply(w, cued)
}

func (h *Host) receiveFile(w http.ResponseWriter, r *http.Request) error {
	data, err := readBody(w, r, wire.MaxFile)
	if err != nil {
		return err
	}
	hash := wire.Hash(data)
	if hash != r.PathValue("hash") {
		return refuse(http.StatusUnprocessableEntity, "the file's SHA-256 is %s, which is not the name that it was sent under", hash)
	}
	if err := h.store.Put(r.Context(), hash, data); err != nil {
		return err
	}
	w.WriteHeader(http.StatusNoContent)
	return nil
}

func readBody(w http.ResponseWriter, r *http.Request, limit int64) ([]byte, error) {
	tooLarge := refuse(http.StatusRequestEntityTooLarge, "the request is larger than the limit of %d bytes", limit)
	size := r.ContentLength
	if size > limit {
		return nil, tooLarge
	}
	if size < 0 { // unknown
		size = limit
	}
	connection := http.NewResponseController(w)
	_ = connection.SetReadDeadline(time.Now().Add(transferTime(size)))
	data, err := io.ReadAll(http.MaxBytesReader(w, r.Body, limit))
	allowTime(w, storeTime+stallTimeout)
	if _, overLimit := errors.AsType[*http.MaxBytesError](err); overLimit {
		return nil, tooLarge
	}
	if err != nil {
		return nil, refuse(http.StatusBadRequest, "the request was cut short")
	}
	_ = connection.SetReadDeadline(time.Time{}) // A deadline that passed would cancel the request's context.
	return data, nil
}

func readJSON(w http.ResponseWriter, r *http.Request, into any) error {
	data, err := readBody(w, r, maxRequest)
	if err != nil {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(into)
	if err == nil && decoder.More() {
		err = errors.New("something follows the closing brace")
	}
	if err != nil {
		return refuse(http.StatusBadRequest, "the request is not the JSON expected: %v", err)
	}
	return nil
}
