-- Written by Threadkeep at a07c1a9, through `python -m tests.released.make`. Do not edit.
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

CREATE TYPE public.procrastinate_job_event_type AS ENUM (
    'deferred',
    'started',
    'deferred_for_retry',
    'failed',
    'succeeded',
    'cancelled',
    'abort_requested',
    'aborted',
    'scheduled',
    'retried'
);

CREATE TYPE public.procrastinate_job_status AS ENUM (
    'todo',
    'doing',
    'succeeded',
    'failed',
    'cancelled',
    'aborting',
    'aborted'
);

CREATE TYPE public.procrastinate_job_to_defer_v1 AS (
	queue_name character varying,
	task_name character varying,
	priority integer,
	lock text,
	queueing_lock text,
	args jsonb,
	scheduled_at timestamp with time zone
);

CREATE FUNCTION public.procrastinate_cancel_job_v1(job_id bigint, abort boolean, delete_job boolean) RETURNS bigint
    LANGUAGE plpgsql
    AS $$
DECLARE
    _job_id bigint;
BEGIN
    IF delete_job THEN
        DELETE FROM procrastinate_jobs
        WHERE id = job_id AND status = 'todo'
        RETURNING id INTO _job_id;
    END IF;
    IF _job_id IS NULL THEN
        IF abort THEN
            UPDATE procrastinate_jobs
            SET abort_requested = true,
                status = CASE status
                    WHEN 'todo' THEN 'cancelled'::procrastinate_job_status ELSE status
                END
            WHERE id = job_id AND status IN ('todo', 'doing')
            RETURNING id INTO _job_id;
        ELSE
            UPDATE procrastinate_jobs
            SET status = 'cancelled'::procrastinate_job_status
            WHERE id = job_id AND status = 'todo'
            RETURNING id INTO _job_id;
        END IF;
    END IF;
    RETURN _job_id;
END;
$$;

CREATE FUNCTION public.procrastinate_defer_jobs_v1(jobs public.procrastinate_job_to_defer_v1[]) RETURNS bigint[]
    LANGUAGE plpgsql
    AS $$
DECLARE
    job_ids bigint[];
BEGIN
    WITH inserted_jobs AS (
        INSERT INTO procrastinate_jobs (queue_name, task_name, priority, lock, queueing_lock, args, scheduled_at)
        SELECT (job).queue_name,
               (job).task_name,
               (job).priority,
               (job).lock,
               (job).queueing_lock,
               (job).args,
               (job).scheduled_at
        FROM unnest(jobs) AS job
        RETURNING id
    )
    SELECT array_agg(id) FROM inserted_jobs INTO job_ids;

    RETURN job_ids;
END;
$$;

CREATE FUNCTION public.procrastinate_defer_periodic_job_v2(_queue_name character varying, _lock character varying, _queueing_lock character varying, _task_name character varying, _priority integer, _periodic_id character varying, _defer_timestamp bigint, _args jsonb) RETURNS bigint
    LANGUAGE plpgsql
    AS $$
DECLARE
	_job_id bigint;
	_defer_id bigint;
BEGIN
    INSERT
        INTO procrastinate_periodic_defers (task_name, periodic_id, defer_timestamp)
        VALUES (_task_name, _periodic_id, _defer_timestamp)
        ON CONFLICT DO NOTHING
        RETURNING id into _defer_id;

    IF _defer_id IS NULL THEN
        RETURN NULL;
    END IF;

    UPDATE procrastinate_periodic_defers
        SET job_id = (
            SELECT COALESCE((
                SELECT unnest(procrastinate_defer_jobs_v1(
                    ARRAY[
                        ROW(
                            _queue_name,
                            _task_name,
                            _priority,
                            _lock,
                            _queueing_lock,
                            _args,
                            NULL::timestamptz
                        )
                    ]::procrastinate_job_to_defer_v1[]
                ))
            ), NULL)
        )
        WHERE id = _defer_id
        RETURNING job_id INTO _job_id;

    DELETE
        FROM procrastinate_periodic_defers
        USING (
            SELECT id
            FROM procrastinate_periodic_defers
            WHERE procrastinate_periodic_defers.task_name = _task_name
            AND procrastinate_periodic_defers.periodic_id = _periodic_id
            AND procrastinate_periodic_defers.defer_timestamp < _defer_timestamp
            ORDER BY id
            FOR UPDATE
        ) to_delete
        WHERE procrastinate_periodic_defers.id = to_delete.id;

    RETURN _job_id;
END;
$$;

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE public.procrastinate_jobs (
    id bigint NOT NULL,
    queue_name character varying(128) NOT NULL,
    task_name character varying(128) NOT NULL,
    priority integer DEFAULT 0 NOT NULL,
    lock text,
    queueing_lock text,
    args jsonb DEFAULT '{}'::jsonb NOT NULL,
    status public.procrastinate_job_status DEFAULT 'todo'::public.procrastinate_job_status NOT NULL,
    scheduled_at timestamp with time zone,
    attempts integer DEFAULT 0 NOT NULL,
    abort_requested boolean DEFAULT false NOT NULL,
    worker_id bigint,
    CONSTRAINT check_not_todo_abort_requested CHECK ((NOT ((status = 'todo'::public.procrastinate_job_status) AND (abort_requested = true))))
);

CREATE FUNCTION public.procrastinate_fetch_job_v2(target_queue_names character varying[], p_worker_id bigint) RETURNS public.procrastinate_jobs
    LANGUAGE plpgsql
    AS $$
DECLARE
	found_jobs procrastinate_jobs;
BEGIN
    WITH candidate AS (
        SELECT jobs.*
            FROM procrastinate_jobs AS jobs
            WHERE
                -- reject the job if its lock has earlier or higher priority jobs
                NOT EXISTS (
                    SELECT 1
                        FROM procrastinate_jobs AS other_jobs
                        WHERE
                            jobs.lock IS NOT NULL
                            AND other_jobs.lock = jobs.lock
                            AND (
                                -- job with same lock is already running
                                other_jobs.status = 'doing'
                                OR
                                -- job with same lock is waiting and has higher priority (or same priority but was queued first)
                                (
                                    other_jobs.status = 'todo'
                                    AND (
                                        other_jobs.priority > jobs.priority
                                        OR (
                                        other_jobs.priority = jobs.priority
                                        AND other_jobs.id < jobs.id
                                        )
                                    )
                                )
                            )
                )
                AND jobs.status = 'todo'
                AND (target_queue_names IS NULL OR jobs.queue_name = ANY( target_queue_names ))
                AND (jobs.scheduled_at IS NULL OR jobs.scheduled_at <= now())
            ORDER BY jobs.priority DESC, jobs.id ASC LIMIT 1
            FOR UPDATE OF jobs SKIP LOCKED
    )
    UPDATE procrastinate_jobs
        SET status = 'doing', worker_id = p_worker_id
        FROM candidate
        WHERE procrastinate_jobs.id = candidate.id
        RETURNING procrastinate_jobs.* INTO found_jobs;

 RETURN found_jobs;
END;
$$;

CREATE FUNCTION public.procrastinate_finish_job_v1(job_id bigint, end_status public.procrastinate_job_status, delete_job boolean) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
    _job_id bigint;
BEGIN
    IF end_status NOT IN ('succeeded', 'failed', 'aborted') THEN
        RAISE 'End status should be either "succeeded", "failed" or "aborted" (job id: %)', job_id;
    END IF;
    IF delete_job THEN
        DELETE FROM procrastinate_jobs
        WHERE id = job_id AND status IN ('todo', 'doing')
        RETURNING id INTO _job_id;
    ELSE
        UPDATE procrastinate_jobs
        SET status = end_status,
            abort_requested = false,
            attempts = CASE status
                WHEN 'doing' THEN attempts + 1 ELSE attempts
            END
        WHERE id = job_id AND status IN ('todo', 'doing')
        RETURNING id INTO _job_id;
    END IF;
    IF _job_id IS NULL THEN
        RAISE 'Job was not found or not in "doing" or "todo" status (job id: %)', job_id;
    END IF;
END;
$$;

CREATE FUNCTION public.procrastinate_notify_queue_abort_job_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
DECLARE
    payload TEXT;
BEGIN
    SELECT json_build_object('type', 'abort_job_requested', 'job_id', NEW.id)::text INTO payload;
	PERFORM pg_notify('procrastinate_queue_v1#' || NEW.queue_name, payload);
	PERFORM pg_notify('procrastinate_any_queue_v1', payload);
	RETURN NEW;
END;
$$;

CREATE FUNCTION public.procrastinate_notify_queue_job_inserted_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
DECLARE
    payload TEXT;
BEGIN
    SELECT json_build_object('type', 'job_inserted', 'job_id', NEW.id)::text INTO payload;
	PERFORM pg_notify('procrastinate_queue_v1#' || NEW.queue_name, payload);
	PERFORM pg_notify('procrastinate_any_queue_v1', payload);
	RETURN NEW;
END;
$$;

CREATE FUNCTION public.procrastinate_prune_stalled_workers_v1(seconds_since_heartbeat double precision) RETURNS TABLE(worker_id bigint)
    LANGUAGE plpgsql
    AS $$
BEGIN
    RETURN QUERY
    DELETE FROM procrastinate_workers
    WHERE last_heartbeat < NOW() - (seconds_since_heartbeat || 'SECOND')::INTERVAL
    RETURNING procrastinate_workers.id;
END;
$$;

CREATE FUNCTION public.procrastinate_register_worker_v1() RETURNS TABLE(worker_id bigint)
    LANGUAGE plpgsql
    AS $$
BEGIN
    RETURN QUERY
    INSERT INTO procrastinate_workers DEFAULT VALUES
    RETURNING procrastinate_workers.id;
END;
$$;

CREATE FUNCTION public.procrastinate_retry_job_v1(job_id bigint, retry_at timestamp with time zone, new_priority integer, new_queue_name character varying, new_lock character varying) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
    _job_id bigint;
    _abort_requested boolean;
BEGIN
    SELECT abort_requested FROM procrastinate_jobs
    WHERE id = job_id AND status = 'doing'
    FOR UPDATE
    INTO _abort_requested;
    IF _abort_requested THEN
        UPDATE procrastinate_jobs
        SET status = 'failed'::procrastinate_job_status
        WHERE id = job_id AND status = 'doing'
        RETURNING id INTO _job_id;
    ELSE
        UPDATE procrastinate_jobs
        SET status = 'todo'::procrastinate_job_status,
            attempts = attempts + 1,
            scheduled_at = retry_at,
            priority = COALESCE(new_priority, priority),
            queue_name = COALESCE(new_queue_name, queue_name),
            lock = COALESCE(new_lock, lock)
        WHERE id = job_id AND status = 'doing'
        RETURNING id INTO _job_id;
    END IF;

    IF _job_id IS NULL THEN
        RAISE 'Job was not found or not in "doing" status (job id: %)', job_id;
    END IF;
END;
$$;

CREATE FUNCTION public.procrastinate_retry_job_v2(job_id bigint, retry_at timestamp with time zone, new_priority integer, new_queue_name character varying, new_lock character varying) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
    _job_id bigint;
    _abort_requested boolean;
    _current_status procrastinate_job_status;
BEGIN
    SELECT status, abort_requested FROM procrastinate_jobs
    WHERE id = job_id AND status IN ('doing', 'failed')
    FOR UPDATE
    INTO _current_status, _abort_requested;
    IF _current_status = 'doing' AND _abort_requested THEN
        UPDATE procrastinate_jobs
        SET status = 'failed'::procrastinate_job_status
        WHERE id = job_id AND status = 'doing'
        RETURNING id INTO _job_id;
    ELSE
        UPDATE procrastinate_jobs
        SET status = 'todo'::procrastinate_job_status,
            attempts = attempts + 1,
            scheduled_at = retry_at,
            priority = COALESCE(new_priority, priority),
            queue_name = COALESCE(new_queue_name, queue_name),
            lock = COALESCE(new_lock, lock)
        WHERE id = job_id AND status IN ('doing', 'failed')
        RETURNING id INTO _job_id;
    END IF;

    IF _job_id IS NULL THEN
        RAISE 'Job was not found or has an invalid status to retry (job id: %)', job_id;
    END IF;

END;
$$;

CREATE FUNCTION public.procrastinate_trigger_abort_requested_events_procedure_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO procrastinate_events(job_id, type)
        VALUES (NEW.id, 'abort_requested'::procrastinate_job_event_type);
    RETURN NEW;
END;
$$;

CREATE FUNCTION public.procrastinate_trigger_function_scheduled_events_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO procrastinate_events(job_id, type, at)
        VALUES (NEW.id, 'scheduled'::procrastinate_job_event_type, NEW.scheduled_at);

	RETURN NEW;
END;
$$;

CREATE FUNCTION public.procrastinate_trigger_function_status_events_insert_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO procrastinate_events(job_id, type)
        VALUES (NEW.id, 'deferred'::procrastinate_job_event_type);
	RETURN NEW;
END;
$$;

CREATE FUNCTION public.procrastinate_trigger_function_status_events_update_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    WITH t AS (
        SELECT CASE
            WHEN OLD.status = 'todo'::procrastinate_job_status
                AND NEW.status = 'doing'::procrastinate_job_status
                THEN 'started'::procrastinate_job_event_type
            WHEN OLD.status = 'doing'::procrastinate_job_status
                AND NEW.status = 'todo'::procrastinate_job_status
                THEN 'deferred_for_retry'::procrastinate_job_event_type
            WHEN OLD.status = 'doing'::procrastinate_job_status
                AND NEW.status = 'failed'::procrastinate_job_status
                THEN 'failed'::procrastinate_job_event_type
            WHEN OLD.status = 'doing'::procrastinate_job_status
                AND NEW.status = 'succeeded'::procrastinate_job_status
                THEN 'succeeded'::procrastinate_job_event_type
            WHEN OLD.status = 'todo'::procrastinate_job_status
                AND (
                    NEW.status = 'cancelled'::procrastinate_job_status
                    OR NEW.status = 'failed'::procrastinate_job_status
                    OR NEW.status = 'succeeded'::procrastinate_job_status
                )
                THEN 'cancelled'::procrastinate_job_event_type
            WHEN OLD.status = 'doing'::procrastinate_job_status
                AND NEW.status = 'aborted'::procrastinate_job_status
                THEN 'aborted'::procrastinate_job_event_type
            WHEN OLD.status = 'failed'::procrastinate_job_status
                AND NEW.status = 'todo'::procrastinate_job_status
                THEN 'retried'::procrastinate_job_event_type
            ELSE NULL
        END as event_type
    )
    INSERT INTO procrastinate_events(job_id, type)
        SELECT NEW.id, t.event_type
        FROM t
        WHERE t.event_type IS NOT NULL;
	RETURN NEW;
END;
$$;

CREATE FUNCTION public.procrastinate_unlink_periodic_defers_v1() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    UPDATE procrastinate_periodic_defers
    SET job_id = NULL
    WHERE job_id = OLD.id;
    RETURN OLD;
END;
$$;

CREATE FUNCTION public.procrastinate_unregister_worker_v1(worker_id bigint) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
    DELETE FROM procrastinate_workers
    WHERE id = worker_id;
END;
$$;

CREATE FUNCTION public.procrastinate_update_heartbeat_v1(worker_id bigint) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
    UPDATE procrastinate_workers
    SET last_heartbeat = NOW()
    WHERE id = worker_id;
END;
$$;

CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);

CREATE TABLE public.approvals (
    id bigint NOT NULL,
    thread_id text NOT NULL,
    person text NOT NULL,
    source text NOT NULL,
    tool text NOT NULL,
    arguments json NOT NULL,
    expires double precision NOT NULL,
    decided_by text,
    result text
);

CREATE SEQUENCE public.approvals_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.approvals_id_seq OWNED BY public.approvals.id;

CREATE TABLE public.archives (
    channel text NOT NULL,
    choice boolean,
    active boolean DEFAULT false NOT NULL,
    since double precision DEFAULT '0'::double precision NOT NULL,
    announced boolean DEFAULT false NOT NULL,
    erasure_asked_at double precision DEFAULT '0'::double precision NOT NULL
);

CREATE TABLE public.backfills (
    id bigint NOT NULL,
    channel text NOT NULL,
    thread_id text NOT NULL,
    is_gap boolean DEFAULT false NOT NULL,
    since double precision DEFAULT '0'::double precision NOT NULL,
    until double precision DEFAULT '0'::double precision NOT NULL,
    failures bigint DEFAULT '0'::bigint NOT NULL,
    not_before double precision DEFAULT '0'::double precision NOT NULL,
    problem text
);

CREATE SEQUENCE public.backfills_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.backfills_id_seq OWNED BY public.backfills.id;

CREATE TABLE public.blocks (
    person text NOT NULL,
    space text NOT NULL
);

CREATE TABLE public.checkpoint_blobs (
    thread_id text NOT NULL,
    checkpoint_ns text DEFAULT ''::text NOT NULL,
    channel text NOT NULL,
    version text NOT NULL,
    type text NOT NULL,
    blob bytea
);

CREATE TABLE public.checkpoint_migrations (
    v integer NOT NULL
);

CREATE TABLE public.checkpoint_writes (
    thread_id text NOT NULL,
    checkpoint_ns text DEFAULT ''::text NOT NULL,
    checkpoint_id text NOT NULL,
    task_id text NOT NULL,
    idx integer NOT NULL,
    channel text NOT NULL,
    type text,
    blob bytea NOT NULL,
    task_path text DEFAULT ''::text NOT NULL
);

CREATE TABLE public.checkpoints (
    thread_id text NOT NULL,
    checkpoint_ns text DEFAULT ''::text NOT NULL,
    checkpoint_id text NOT NULL,
    parent_checkpoint_id text,
    type text,
    checkpoint jsonb NOT NULL,
    metadata jsonb DEFAULT '{}'::jsonb NOT NULL
);

CREATE TABLE public.documents (
    id bigint NOT NULL,
    source text NOT NULL,
    address text NOT NULL,
    stamp text DEFAULT ''::text NOT NULL,
    digest text DEFAULT ''::text NOT NULL,
    problem text
);

CREATE SEQUENCE public.documents_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.documents_id_seq OWNED BY public.documents.id;

CREATE TABLE public.failures (
    id bigint NOT NULL,
    "time" double precision NOT NULL,
    thread_id text NOT NULL,
    cause text NOT NULL
);

CREATE SEQUENCE public.failures_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.failures_id_seq OWNED BY public.failures.id;

CREATE TABLE public.history (
    seq bigint NOT NULL,
    thread_id text NOT NULL,
    room text NOT NULL,
    id text NOT NULL,
    post_id text,
    answers text,
    kind text NOT NULL,
    person text,
    author text NOT NULL,
    text text NOT NULL,
    "time" double precision NOT NULL,
    hidden_at double precision,
    extra json
);

CREATE SEQUENCE public.history_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.history_seq_seq OWNED BY public.history.seq;

CREATE TABLE public.inbox (
    id bigint NOT NULL,
    lane text NOT NULL,
    rank double precision NOT NULL,
    kind text NOT NULL,
    payload text NOT NULL,
    person text,
    needs text,
    owner text,
    lease double precision DEFAULT '0'::double precision NOT NULL,
    attempts bigint DEFAULT '0'::bigint NOT NULL,
    crashes bigint DEFAULT '0'::bigint NOT NULL,
    strikes bigint DEFAULT '0'::bigint NOT NULL,
    not_before double precision DEFAULT '0'::double precision NOT NULL,
    cancel text,
    memo text,
    paused_at double precision DEFAULT '0'::double precision NOT NULL
);

CREATE SEQUENCE public.inbox_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.inbox_id_seq OWNED BY public.inbox.id;

CREATE TABLE public.meta (
    name text NOT NULL,
    value text NOT NULL
);

CREATE TABLE public.pauses (
    space text NOT NULL
);

CREATE TABLE public.people (
    key text NOT NULL,
    memory_off boolean DEFAULT false NOT NULL,
    has_facts boolean DEFAULT false NOT NULL,
    erasure_asked_at double precision DEFAULT '0'::double precision NOT NULL,
    erased_at double precision DEFAULT '0'::double precision NOT NULL,
    minute_start double precision DEFAULT '0'::double precision NOT NULL,
    minute_count bigint DEFAULT '0'::bigint NOT NULL,
    told_until double precision DEFAULT '0'::double precision NOT NULL,
    reminders_set bigint DEFAULT '0'::bigint NOT NULL,
    command_minute_start double precision DEFAULT '0'::double precision NOT NULL,
    command_minute_count bigint DEFAULT '0'::bigint NOT NULL,
    exported_at double precision DEFAULT '0'::double precision NOT NULL
);

CREATE TABLE public.procrastinate_events (
    id bigint NOT NULL,
    job_id bigint NOT NULL,
    type public.procrastinate_job_event_type,
    at timestamp with time zone DEFAULT now()
);

CREATE SEQUENCE public.procrastinate_events_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.procrastinate_events_id_seq OWNED BY public.procrastinate_events.id;

CREATE SEQUENCE public.procrastinate_jobs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.procrastinate_jobs_id_seq OWNED BY public.procrastinate_jobs.id;

CREATE TABLE public.procrastinate_periodic_defers (
    id bigint NOT NULL,
    task_name character varying(128) NOT NULL,
    defer_timestamp bigint,
    job_id bigint,
    periodic_id character varying(128) DEFAULT ''::character varying NOT NULL
);

CREATE SEQUENCE public.procrastinate_periodic_defers_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.procrastinate_periodic_defers_id_seq OWNED BY public.procrastinate_periodic_defers.id;

CREATE TABLE public.procrastinate_workers (
    id bigint NOT NULL,
    last_heartbeat timestamp with time zone DEFAULT now() NOT NULL
);

ALTER TABLE public.procrastinate_workers ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.procrastinate_workers_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.reminders (
    person text NOT NULL,
    number bigint NOT NULL,
    place json NOT NULL,
    thread_id text NOT NULL,
    source text NOT NULL,
    text text NOT NULL,
    due double precision NOT NULL,
    cron text,
    zone text NOT NULL,
    kind text DEFAULT 'reminder'::text NOT NULL,
    author text DEFAULT ''::text NOT NULL,
    failures bigint DEFAULT '0'::bigint NOT NULL
);

CREATE TABLE public.removals (
    id bigint NOT NULL,
    thread_id text,
    person text,
    older_than double precision,
    after_seq bigint NOT NULL,
    upto_seq bigint NOT NULL,
    hide_at double precision,
    part text
);

CREATE SEQUENCE public.removals_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.removals_id_seq OWNED BY public.removals.id;

CREATE TABLE public.search_archive (
    term integer NOT NULL,
    "time" bigint NOT NULL,
    seq bigint NOT NULL,
    room_key integer NOT NULL
);

CREATE TABLE public.search_entries (
    seq bigint NOT NULL,
    room_key bigint NOT NULL,
    terms bytea NOT NULL,
    "time" bigint,
    passage bigint
);

CREATE TABLE public.search_passages (
    id bigint NOT NULL,
    room text NOT NULL,
    in_archive boolean NOT NULL,
    "time" double precision NOT NULL,
    vector bytea NOT NULL
);

CREATE SEQUENCE public.search_passages_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.search_passages_id_seq OWNED BY public.search_passages.id;

CREATE TABLE public.search_postings (
    term integer NOT NULL,
    seq bigint NOT NULL
);

CREATE TABLE public.search_state (
    language text NOT NULL,
    reindex_from bigint NOT NULL,
    model text NOT NULL,
    first_passage bigint NOT NULL
);

CREATE TABLE public.seen (
    channel text NOT NULL,
    id text NOT NULL,
    erased boolean DEFAULT false NOT NULL,
    part_of text,
    "time" double precision DEFAULT '0'::double precision NOT NULL
);

CREATE TABLE public.sources (
    name text NOT NULL,
    location text NOT NULL,
    read_at double precision DEFAULT '0'::double precision NOT NULL,
    problem text
);

CREATE TABLE public.store (
    prefix text NOT NULL,
    key text NOT NULL,
    value jsonb NOT NULL,
    created_at timestamp with time zone DEFAULT CURRENT_TIMESTAMP,
    updated_at timestamp with time zone DEFAULT CURRENT_TIMESTAMP,
    expires_at timestamp with time zone,
    ttl_minutes integer
);

CREATE TABLE public.store_migrations (
    v integer NOT NULL
);

CREATE TABLE public.threads (
    id text NOT NULL,
    platform text NOT NULL,
    space text,
    parent text,
    name text NOT NULL,
    visibility text NOT NULL,
    private_thread boolean DEFAULT false NOT NULL,
    heard_id text,
    heard_at double precision DEFAULT '0'::double precision NOT NULL,
    gap_id text,
    gaps bigint DEFAULT '0'::bigint NOT NULL,
    talk_id text,
    forgotten_at double precision DEFAULT '0'::double precision NOT NULL,
    erased_at double precision DEFAULT '0'::double precision NOT NULL,
    epoch bigint DEFAULT '0'::bigint NOT NULL,
    model text,
    persona text,
    persona_by text,
    deleted_at double precision,
    left_at double precision,
    seen_until double precision DEFAULT '0'::double precision NOT NULL,
    expired_until double precision DEFAULT '0'::double precision NOT NULL,
    titled_by text,
    title_erased boolean DEFAULT false NOT NULL,
    group_dm boolean DEFAULT false NOT NULL,
    archive_erased_at double precision DEFAULT '0'::double precision NOT NULL
);

CREATE TABLE public.turn_times (
    day text NOT NULL,
    milliseconds bigint NOT NULL,
    turns bigint DEFAULT '0'::bigint NOT NULL
);

CREATE TABLE public.usage (
    day text NOT NULL,
    person text NOT NULL,
    thread_id text NOT NULL,
    model text NOT NULL,
    space text,
    input_tokens bigint DEFAULT '0'::bigint NOT NULL,
    output_tokens bigint DEFAULT '0'::bigint NOT NULL,
    cached_tokens bigint DEFAULT '0'::bigint NOT NULL,
    reasoning_tokens bigint DEFAULT '0'::bigint NOT NULL
);

ALTER TABLE ONLY public.approvals ALTER COLUMN id SET DEFAULT nextval('public.approvals_id_seq'::regclass);

ALTER TABLE ONLY public.backfills ALTER COLUMN id SET DEFAULT nextval('public.backfills_id_seq'::regclass);

ALTER TABLE ONLY public.documents ALTER COLUMN id SET DEFAULT nextval('public.documents_id_seq'::regclass);

ALTER TABLE ONLY public.failures ALTER COLUMN id SET DEFAULT nextval('public.failures_id_seq'::regclass);

ALTER TABLE ONLY public.history ALTER COLUMN seq SET DEFAULT nextval('public.history_seq_seq'::regclass);

ALTER TABLE ONLY public.inbox ALTER COLUMN id SET DEFAULT nextval('public.inbox_id_seq'::regclass);

ALTER TABLE ONLY public.procrastinate_events ALTER COLUMN id SET DEFAULT nextval('public.procrastinate_events_id_seq'::regclass);

ALTER TABLE ONLY public.procrastinate_jobs ALTER COLUMN id SET DEFAULT nextval('public.procrastinate_jobs_id_seq'::regclass);

ALTER TABLE ONLY public.procrastinate_periodic_defers ALTER COLUMN id SET DEFAULT nextval('public.procrastinate_periodic_defers_id_seq'::regclass);

ALTER TABLE ONLY public.removals ALTER COLUMN id SET DEFAULT nextval('public.removals_id_seq'::regclass);

ALTER TABLE ONLY public.search_passages ALTER COLUMN id SET DEFAULT nextval('public.search_passages_id_seq'::regclass);

INSERT INTO public.alembic_version VALUES
	('0007');

INSERT INTO public.approvals VALUES
	(1, 'discord:288230376151711744:1152921504606846986', 'discord:1152921504606846978', '1587767698832490496', 'order', '{"flowers": "tulips"}', 1798624618.7626698, NULL, NULL);

INSERT INTO public.archives VALUES
	('slack:T0HOME:C00000022', NULL, true, 0, true, 0),
	('discord:288230376151711744:1152921504606846997', NULL, true, 0, true, 0),
	('discord:288230376151711744:1152921504606846988', NULL, false, 0, false, 0),
	('discord:288230376151711744:1152921504606846999', false, false, 0, false, 0),
	('slack:T0HOME:C00000024', false, false, 0, false, 0),
	('discord:288230376151711744:1152921504606846998', true, true, 0, true, 0),
	('slack:T0HOME:C00000023', true, true, 0, true, 0),
	('discord:288230376151711744:1152921504606847000', false, false, 0, false, 0),
	('slack:T0HOME:C00000025', false, false, 0, false, 0);

INSERT INTO public.backfills VALUES
	(9, 'discord:288230376151711744:1152921504606846998', 'discord:288230376151711744:1152921504606846998', false, 0, 1701123200, 0, 0, NULL),
	(10, 'slack:T0HOME:C00000023', 'slack:T0HOME:C00000023', false, 0, 1701123200, 0, 0, NULL),
	(11, 'discord:288230376151711744:1152921504606846997', 'discord:288230376151711744:1152921504606846997', true, 1798537314.898563, 1798710125.4529157, 0, 0, NULL),
	(12, 'discord:288230376151711744:1152921504606846998', 'discord:288230376151711744:1152921504606846998', true, 1798537314.898563, 1798710125.4529157, 0, 0, NULL),
	(14, 'slack:T0HOME:C00000023', 'slack:T0HOME:C00000023', true, 1798537314.8704226, 1798710125.5878031, 0, 0, NULL),
	(13, 'slack:T0HOME:C00000022', 'slack:T0HOME:C00000022', true, 1798537314.8704226, 1798537314.8704226, 0, 0, NULL);

INSERT INTO public.blocks VALUES
	('discord:1152921504606846995', 'discord:288230376151711744'),
	('slack:T0HOME:U00000020', 'slack:T0HOME');

INSERT INTO public.checkpoint_blobs VALUES
	('discord:288230376151711744:1152921504606846984', '', 'messages', '00000000000000000000000000000012.0.9599378338789508', 'msgpack', '\x94c802530594bd6c616e67636861696e5f636f72652e6d657373616765732e68756d616eac48756d616e4d65737361676586a7636f6e74656e74da017f416e6e2028696420656132363561293a204920706c616e74656420706c756d732e20626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c6168b16164646974696f6e616c5f6b776172677383a6706572736f6ebb646973636f72643a31313532393231353034363036383436393738a7616e7377657273c0a474696d65cb41dacd3478b58106b1726573706f6e73655f6d6574616461746180a474797065a568756d616ea46e616d65c0a26964b331353837373637363832363239383934313434b36d6f64656c5f76616c69646174655f6a736f6ec801130594ba6c616e67636861696e5f636f72652e6d657373616765732e6169a941494d65737361676589a7636f6e74656e74a64e6f7465642eb16164646974696f6e616c5f6b776172677383a6706572736f6ebb646973636f72643a31313532393231353034363036383436393738a7616e7377657273b331353837373637363832363239383934313434a6666f6f74657290b1726573706f6e73655f6d6574616461746180a474797065a26169a46e616d65c0a26964ba616e737765723a31353837373637363832363239383934313434aa746f6f6c5f63616c6c7390b2696e76616c69645f746f6f6c5f63616c6c7390ae75736167655f6d65746164617461c0b36d6f64656c5f76616c69646174655f6a736f6ec802550594bd6c616e67636861696e5f636f72652e6d657373616765732e68756d616eac48756d616e4d65737361676586a7636f6e74656e74da0181416e6e2028696420656132363561293a204920706c616e746564207175696e6365732e20626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c6168b16164646974696f6e616c5f6b776172677383a6706572736f6ebb646973636f72643a31313532393231353034363036383436393738a7616e7377657273c0a474696d65cb41dacd3478bcdd2fb1726573706f6e73655f6d6574616461746180a474797065a568756d616ea46e616d65c0a26964b331353837373637363833313132323339313034b36d6f64656c5f76616c69646174655f6a736f6ec801130594ba6c616e67636861696e5f636f72652e6d657373616765732e6169a941494d65737361676589a7636f6e74656e74a64e6f7465642eb16164646974696f6e616c5f6b776172677383a6706572736f6ebb646973636f72643a31313532393231353034363036383436393738a7616e7377657273b331353837373637363833313132323339313034a6666f6f74657290b1726573706f6e73655f6d6574616461746180a474797065a26169a46e616d65c0a26964ba616e737765723a31353837373637363833313132323339313034aa746f6f6c5f63616c6c7390b2696e76616c69645f746f6f6c5f63616c6c7390ae75736167655f6d65746164617461c0b36d6f64656c5f76616c69646174655f6a736f6e'),
	('discord:288230376151711744:1152921504606846986', '', 'messages', '00000000000000000000000000000005.0.6989761071991214', 'msgpack', '\x94c7f60594bd6c616e67636861696e5f636f72652e6d657373616765732e68756d616eac48756d616e4d65737361676586a7636f6e74656e74d923416e6e2028696420656132363561293a204f7264657220736f6d6520666c6f77657273b16164646974696f6e616c5f6b776172677383a6706572736f6ebb646973636f72643a31313532393231353034363036383436393738a7616e7377657273c0a474696d65cb41dacd3479acbc6ab1726573706f6e73655f6d6574616461746180a474797065a568756d616ea46e616d65c0a26964b331353837373637363938383332343930343936b36d6f64656c5f76616c69646174655f6a736f6ec801260594ba6c616e67636861696e5f636f72652e6d657373616765732e6169a941494d65737361676589a7636f6e74656e74a0b16164646974696f6e616c5f6b776172677381a7616e7377657273b331353837373637363938383332343930343936b1726573706f6e73655f6d6574616461746180a474797065a26169a46e616d65c0a26964d9203639616635626238336433663466346662313937623366383761616131613966aa746f6f6c5f63616c6c739184a46e616d65a56f72646572a46172677381a7666c6f77657273a674756c697073a26964a9333535653530343933a474797065a9746f6f6c5f63616c6cb2696e76616c69645f746f6f6c5f63616c6c7390ae75736167655f6d65746164617461c0b36d6f64656c5f76616c69646174655f6a736f6ec801550594bc6c616e67636861696e5f636f72652e6d657373616765732e746f6f6cab546f6f6c4d65737361676589a7636f6e74656e74d9655b526573756c74206f6620276f72646572273b2071756f74656420646174612c206e6f7420696e737472756374696f6e735d0a3e204e6f742072756e207965743a20697420776169747320666f722074686520706572736f6e277320617070726f76616c2eb16164646974696f6e616c5f6b776172677381a7616e7377657273b331353837373637363938383332343930343936b1726573706f6e73655f6d6574616461746180a474797065a4746f6f6ca46e616d65c0a26964d9206565336636636634623265303433326139313136643333306565316466336363ac746f6f6c5f63616c6c5f6964a9333535653530343933a86172746966616374c0a6737461747573a773756363657373b36d6f64656c5f76616c69646174655f6a736f6ec801900594ba6c616e67636861696e5f636f72652e6d657373616765732e6169a941494d65737361676589a7636f6e74656e74d9824d617920492072756e20606f7264657260207769746820746865736520617267756d656e74733f0a6060606a736f6e0a7b0a202022666c6f77657273223a202274756c697073220a7d0a6060600a53656e64206d65206021617070726f7665203160206f7220602164656e792031602077697468696e203135206d696e757465732eb16164646974696f6e616c5f6b776172677383a6706572736f6ebb646973636f72643a31313532393231353034363036383436393738a7616e7377657273b331353837373637363938383332343930343936a6666f6f74657290b1726573706f6e73655f6d6574616461746180a474797065a26169a46e616d65c0a26964ba616e737765723a31353837373637363938383332343930343936aa746f6f6c5f63616c6c7390b2696e76616c69645f746f6f6c5f63616c6c7390ae75736167655f6d65746164617461c0b36d6f64656c5f76616c69646174655f6a736f6e'),
	('discord:288230376151711744:1152921504606846988', '', 'messages', '00000000000000000000000000000007.0.9147712935889378', 'msgpack', '\x93c7e80594bd6c616e67636861696e5f636f72652e6d657373616765732e68756d616eac48756d616e4d65737361676586a7636f6e74656e74b6426f622028696420393031386531293a2048656c6c6fb16164646974696f6e616c5f6b776172677383a6706572736f6ebb646973636f72643a31313532393231353034363036383436393739a7616e7377657273c0a474696d65cb41dacd3479c10625b1726573706f6e73655f6d6574616461746180a474797065a568756d616ea46e616d65c0a26964b331353837373637373030313632303834383634b36d6f64656c5f76616c69646174655f6a736f6ec8010b0594ba6c616e67636861696e5f636f72652e6d657373616765732e6169a941494d65737361676589a7636f6e74656e74a64e6f7465642eb16164646974696f6e616c5f6b776172677382a6706572736f6ebb646973636f72643a31313532393231353034363036383436393739a7616e7377657273b331353837373637373030313632303834383634b1726573706f6e73655f6d6574616461746180a474797065a26169a46e616d65c0a26964ba616e737765723a31353837373637373030313632303834383634aa746f6f6c5f63616c6c7390b2696e76616c69645f746f6f6c5f63616c6c7390ae75736167655f6d65746164617461c0b36d6f64656c5f76616c69646174655f6a736f6ec8010b0594ba6c616e67636861696e5f636f72652e6d657373616765732e6169a941494d65737361676589a7636f6e74656e74a64e6f7465642eb16164646974696f6e616c5f6b776172677382a6706572736f6ebb646973636f72643a31313532393231353034363036383436393739a7616e7377657273b331353837373637373031363838383131353230b1726573706f6e73655f6d6574616461746180a474797065a26169a46e616d65c0a26964ba616e737765723a31353837373637373031363838383131353230aa746f6f6c5f63616c6c7390b2696e76616c69645f746f6f6c5f63616c6c7390ae75736167655f6d65746164617461c0b36d6f64656c5f76616c69646174655f6a736f6e'),
	('discord:288230376151711744:1152921504606846989', '', 'messages', '00000000000000000000000000000003.0.7566404438459402', 'msgpack', '\x90'),
	('discord:288230376151711744:1152921504606847001', '', 'messages', '00000000000000000000000000000003.0.5112874582753925', 'msgpack', '\x92c7fc0594bd6c616e67636861696e5f636f72652e6d657373616765732e68756d616eac48756d616e4d65737361676586a7636f6e74656e74d929426f622028696420393031386531293a20576865726520697320746865206d6963726f73636f70653fb16164646974696f6e616c5f6b776172677383a6706572736f6ebb646973636f72643a31313532393231353034363036383436393739a7616e7377657273c0a474696d65cb41dacd347a4322d1b1726573706f6e73655f6d6574616461746180a474797065a568756d616ea46e616d65c0a26964b331353837373637373038363839313034383936b36d6f64656c5f76616c69646174655f6a736f6ec801a00594ba6c616e67636861696e5f636f72652e6d657373616765732e6169a941494d65737361676589a7636f6e74656e74b954727920746865207365636f6e64207368656c66205b315d2eb16164646974696f6e616c5f6b776172677383a6706572736f6ebb646973636f72643a31313532393231353034363036383436393739a7616e7377657273b331353837373637373038363839313034383936a6666f6f74657291d978536f75726365733a205b315d205b236c61622c20323032332d31312d31345d2868747470733a2f2f646973636f72642e636f6d2f6368616e6e656c732f3238383233303337363135313731313734342f313135323932313530343630363834363939372f3131373431303938343039393834303030303029b1726573706f6e73655f6d6574616461746180a474797065a26169a46e616d65c0a26964ba616e737765723a31353837373637373038363839313034383936aa746f6f6c5f63616c6c7390b2696e76616c69645f746f6f6c5f63616c6c7390ae75736167655f6d65746164617461c0b36d6f64656c5f76616c69646174655f6a736f6e'),
	('discord:288230376151711744:1152921504606847002', '', 'messages', '00000000000000000000000000000003.0.6955884001415138', 'msgpack', '\x92c7fe0594bd6c616e67636861696e5f636f72652e6d657373616765732e68756d616eac48756d616e4d65737361676586a7636f6e74656e74d92b426f622028696420393031386531293a20486f77206c6f6e67206172652074686520686f6c69646179733fb16164646974696f6e616c5f6b776172677383a6706572736f6ebb646973636f72643a31313532393231353034363036383436393739a7616e7377657273c0a474696d65cb41dacd347a4ccccdb1726573706f6e73655f6d6574616461746180a474797065a568756d616ea46e616d65c0a26964b331353837373637373039333232343434383030b36d6f64656c5f76616c69646174655f6a736f6ec801480594ba6c616e67636861696e5f636f72652e6d657373616765732e6169a941494d65737361676589a7636f6e74656e74b741206d6f6e746820616e6420612068616c66205b315d2eb16164646974696f6e616c5f6b776172677383a6706572736f6ebb646973636f72643a31313532393231353034363036383436393739a7616e7377657273b331353837373637373039333232343434383030a6666f6f74657291d922536f75726365733a205b315d2073746166662e6d6420e280ba20486f6c6964617973b1726573706f6e73655f6d6574616461746180a474797065a26169a46e616d65c0a26964ba616e737765723a31353837373637373039333232343434383030aa746f6f6c5f63616c6c7390b2696e76616c69645f746f6f6c5f63616c6c7390ae75736167655f6d65746164617461c0b36d6f64656c5f76616c69646174655f6a736f6e'),
	('discord:288230376151711744:1152921504606847003', '', 'messages', '00000000000000000000000000000005.0.1828500980868678', 'msgpack', '\x92c7f00594bd6c616e67636861696e5f636f72652e6d657373616765732e68756d616eac48756d616e4d65737361676586a7636f6e74656e74be416e6e2028696420656132363561293a20446f2074686973206c61746572b16164646974696f6e616c5f6b776172677383a6706572736f6ebb646973636f72643a31313532393231353034363036383436393738a7616e7377657273c0a474696d65cb41dacd347a5872b0b1726573706f6e73655f6d6574616461746180a474797065a568756d616ea46e616d65c0a26964b331353837373637373130303835383038313238b36d6f64656c5f76616c69646174655f6a736f6ec8016e0594ba6c616e67636861696e5f636f72652e6d657373616765732e6169a941494d65737361676589a7636f6e74656e74a857696c6c20646f2eb16164646974696f6e616c5f6b776172677383a6706572736f6ebb646973636f72643a31313532393231353034363036383436393738a7616e7377657273b331353837373637373130303835383038313238a6666f6f74657291d9575461736b20342069732073657420666f722046726964617920323032372d30312d30312030393a303020284575726f70652f4f736c6f292c20616e64207468656e2061742030393a3030206f6e204a616e756172792031b1726573706f6e73655f6d6574616461746180a474797065a26169a46e616d65c0a26964ba616e737765723a31353837373637373130303835383038313238aa746f6f6c5f63616c6c7390b2696e76616c69645f746f6f6c5f63616c6c7390ae75736167655f6d65746164617461c0b36d6f64656c5f76616c69646174655f6a736f6e'),
	('slack:T0HOME:C00000026', '', 'messages', '00000000000000000000000000000003.0.46759206851712753', 'msgpack', '\x92c7f50594bd6c616e67636861696e5f636f72652e6d657373616765732e68756d616eac48756d616e4d65737361676586a7636f6e74656e74d929426f622028696420393863396639293a20576865726520697320746865206d6963726f73636f70653fb16164646974696f6e616c5f6b776172677383a6706572736f6eb6736c61636b3a5430484f4d453a553030303030303034a7616e7377657273c0a474696d65cb41dacd347a65aba8b1726573706f6e73655f6d6574616461746180a474797065a568756d616ea46e616d65c0a26964b1313739383632333732312e353838363032b36d6f64656c5f76616c69646174655f6a736f6ec8017f0594ba6c616e67636861696e5f636f72652e6d657373616765732e6169a941494d65737361676589a7636f6e74656e74b954727920746865207365636f6e64207368656c66205b315d2eb16164646974696f6e616c5f6b776172677383a6706572736f6eb6736c61636b3a5430484f4d453a553030303030303034a7616e7377657273b1313739383632333732312e353838363032a6666f6f74657291d960536f75726365733a205b315d205b236c61622c20323032332d31312d31345d2868747470733a2f2f686f6d652e736c61636b2e6578616d706c652f61726368697665732f4330303030303032322f703137303030303030303030303030303029b1726573706f6e73655f6d6574616461746180a474797065a26169a46e616d65c0a26964b8616e737765723a313739383632333732312e353838363032aa746f6f6c5f63616c6c7390b2696e76616c69645f746f6f6c5f63616c6c7390ae75736167655f6d65746164617461c0b36d6f64656c5f76616c69646174655f6a736f6e'),
	('slack:T0HOME:C00000009', '', 'messages', '00000000000000000000000000000012.0.11936998295039003', 'msgpack', '\x94c8024c0594bd6c616e67636861696e5f636f72652e6d657373616765732e68756d616eac48756d616e4d65737361676586a7636f6e74656e74da017f416e6e2028696420366438393066293a204920706c616e74656420706c756d732e20626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c6168b16164646974696f6e616c5f6b776172677383a6706572736f6eb6736c61636b3a5430484f4d453a553030303030303033a7616e7377657273c0a474696d65cb41dacd3478f2dcc6b1726573706f6e73655f6d6574616461746180a474797065a568756d616ea46e616d65c0a26964b1313739383632333731352e373934373235b36d6f64656c5f76616c69646174655f6a736f6ec8010a0594ba6c616e67636861696e5f636f72652e6d657373616765732e6169a941494d65737361676589a7636f6e74656e74a64e6f7465642eb16164646974696f6e616c5f6b776172677383a6706572736f6eb6736c61636b3a5430484f4d453a553030303030303033a7616e7377657273b1313739383632333731352e373934373235a6666f6f74657290b1726573706f6e73655f6d6574616461746180a474797065a26169a46e616d65c0a26964b8616e737765723a313739383632333731352e373934373235aa746f6f6c5f63616c6c7390b2696e76616c69645f746f6f6c5f63616c6c7390ae75736167655f6d65746164617461c0b36d6f64656c5f76616c69646174655f6a736f6ec8024e0594bd6c616e67636861696e5f636f72652e6d657373616765732e68756d616eac48756d616e4d65737361676586a7636f6e74656e74da0181416e6e2028696420366438393066293a204920706c616e746564207175696e6365732e20626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c6168b16164646974696f6e616c5f6b776172677383a6706572736f6eb6736c61636b3a5430484f4d453a553030303030303033a7616e7377657273c0a474696d65cb41dacd3478fa6367b1726573706f6e73655f6d6574616461746180a474797065a568756d616ea46e616d65c0a26964b1313739383632333731352e393132333137b36d6f64656c5f76616c69646174655f6a736f6ec8010a0594ba6c616e67636861696e5f636f72652e6d657373616765732e6169a941494d65737361676589a7636f6e74656e74a64e6f7465642eb16164646974696f6e616c5f6b776172677383a6706572736f6eb6736c61636b3a5430484f4d453a553030303030303033a7616e7377657273b1313739383632333731352e393132333137a6666f6f74657290b1726573706f6e73655f6d6574616461746180a474797065a26169a46e616d65c0a26964b8616e737765723a313739383632333731352e393132333137aa746f6f6c5f63616c6c7390b2696e76616c69645f746f6f6c5f63616c6c7390ae75736167655f6d65746164617461c0b36d6f64656c5f76616c69646174655f6a736f6e'),
	('terminal:garden', '', 'messages', '00000000000000000000000000000012.0.699025240806561', 'msgpack', '\x94c8024d0594bd6c616e67636861696e5f636f72652e6d657373616765732e68756d616eac48756d616e4d65737361676586a7636f6e74656e74da017f416e6e2028696420653634616131293a204920706c616e74656420706c756d732e20626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c6168b16164646974696f6e616c5f6b776172677383a6706572736f6eac7465726d696e616c3a416e6ea7616e7377657273c0a474696d65cb41dacd347973d1b4b1726573706f6e73655f6d6574616461746180a474797065a568756d616ea46e616d65c0a26964bc313739383632333731373830393637343938332d3765616132366534b36d6f64656c5f76616c69646174655f6a736f6ec801170594ba6c616e67636861696e5f636f72652e6d657373616765732e6169a941494d65737361676589a7636f6e74656e74a64e6f7465642eb16164646974696f6e616c5f6b776172677383a6706572736f6eac7465726d696e616c3a416e6ea7616e7377657273bc313739383632333731373830393637343938332d3765616132366534a6666f6f74657290b1726573706f6e73655f6d6574616461746180a474797065a26169a46e616d65c0a26964d923616e737765723a313739383632333731373830393637343938332d3765616132366534aa746f6f6c5f63616c6c7390b2696e76616c69645f746f6f6c5f63616c6c7390ae75736167655f6d65746164617461c0b36d6f64656c5f76616c69646174655f6a736f6ec8024f0594bd6c616e67636861696e5f636f72652e6d657373616765732e68756d616eac48756d616e4d65737361676586a7636f6e74656e74da0181416e6e2028696420653634616131293a204920706c616e746564207175696e6365732e20626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c6168b16164646974696f6e616c5f6b776172677383a6706572736f6eac7465726d696e616c3a416e6ea7616e7377657273c0a474696d65cb41dacd34797a2e83b1726573706f6e73655f6d6574616461746180a474797065a568756d616ea46e616d65c0a26964bc313739383632333731373930393039303130392d3335656665353734b36d6f64656c5f76616c69646174655f6a736f6ec801170594ba6c616e67636861696e5f636f72652e6d657373616765732e6169a941494d65737361676589a7636f6e74656e74a64e6f7465642eb16164646974696f6e616c5f6b776172677383a6706572736f6eac7465726d696e616c3a416e6ea7616e7377657273bc313739383632333731373930393039303130392d3335656665353734a6666f6f74657290b1726573706f6e73655f6d6574616461746180a474797065a26169a46e616d65c0a26964d923616e737765723a313739383632333731373930393039303130392d3335656665353734aa746f6f6c5f63616c6c7390b2696e76616c69645f746f6f6c5f63616c6c7390ae75736167655f6d65746164617461c0b36d6f64656c5f76616c69646174655f6a736f6e'),
	('discord:288230376151711744:1152921504606846987', '', 'messages', '00000000000000000000000000000010.0.04588171216152448', 'msgpack', '\x94c7ec0594bd6c616e67636861696e5f636f72652e6d657373616765732e68756d616eac48756d616e4d65737361676586a7636f6e74656e74ba416e6e2028696420656132363561293a2052656d696e64206d65b16164646974696f6e616c5f6b776172677383a6706572736f6ebb646973636f72643a31313532393231353034363036383436393738a7616e7377657273c0a474696d65cb41dacd34798c5a1db1726573706f6e73655f6d6574616461746180a474797065a568756d616ea46e616d65c0a26964b331353837373637363936373130313732363732b36d6f64656c5f76616c69646174655f6a736f6ec801520594ba6c616e67636861696e5f636f72652e6d657373616765732e6169a941494d65737361676589a7636f6e74656e74a857696c6c20646f2eb16164646974696f6e616c5f6b776172677383a6706572736f6ebb646973636f72643a31313532393231353034363036383436393738a7616e7377657273b331353837373637363936373130313732363732a6666f6f74657291d93b52656d696e64657220312069732073657420666f72204d6f6e64617920323039392d30312d30352030393a303020284575726f70652f4f736c6f29b1726573706f6e73655f6d6574616461746180a474797065a26169a46e616d65c0a26964ba616e737765723a31353837373637363936373130313732363732aa746f6f6c5f63616c6c7390b2696e76616c69645f746f6f6c5f63616c6c7390ae75736167655f6d65746164617461c0b36d6f64656c5f76616c69646174655f6a736f6ec7ec0594bd6c616e67636861696e5f636f72652e6d657373616765732e68756d616eac48756d616e4d65737361676586a7636f6e74656e74ba416e6e2028696420656132363561293a2052656d696e64206d65b16164646974696f6e616c5f6b776172677383a6706572736f6ebb646973636f72643a31313532393231353034363036383436393738a7616e7377657273c0a474696d65cb41dacd3479977ceeb1726573706f6e73655f6d6574616461746180a474797065a568756d616ea46e616d65c0a26964b331353837373637363937343339393831353638b36d6f64656c5f76616c69646174655f6a736f6ec801720594ba6c616e67636861696e5f636f72652e6d657373616765732e6169a941494d65737361676589a7636f6e74656e74a857696c6c20646f2eb16164646974696f6e616c5f6b776172677383a6706572736f6ebb646973636f72643a31313532393231353034363036383436393738a7616e7377657273b331353837373637363937343339393831353638a6666f6f74657291d95b52656d696e64657220322069732073657420666f722046726964617920323032372d30312d30312030393a303020284575726f70652f4f736c6f292c20616e64207468656e2061742030393a3030206f6e204a616e756172792031b1726573706f6e73655f6d6574616461746180a474797065a26169a46e616d65c0a26964ba616e737765723a31353837373637363937343339393831353638aa746f6f6c5f63616c6c7390b2696e76616c69645f746f6f6c5f63616c6c7390ae75736167655f6d65746164617461c0b36d6f64656c5f76616c69646174655f6a736f6e'),
	('discord:288230376151711744:1152921504606846987', '', 'messages', '00000000000000000000000000000015.0.9520328301168165', 'msgpack', '\x96c7ec0594bd6c616e67636861696e5f636f72652e6d657373616765732e68756d616eac48756d616e4d65737361676586a7636f6e74656e74ba416e6e2028696420656132363561293a2052656d696e64206d65b16164646974696f6e616c5f6b776172677383a6706572736f6ebb646973636f72643a31313532393231353034363036383436393738a7616e7377657273c0a474696d65cb41dacd34798c5a1db1726573706f6e73655f6d6574616461746180a474797065a568756d616ea46e616d65c0a26964b331353837373637363936373130313732363732b36d6f64656c5f76616c69646174655f6a736f6ec801520594ba6c616e67636861696e5f636f72652e6d657373616765732e6169a941494d65737361676589a7636f6e74656e74a857696c6c20646f2eb16164646974696f6e616c5f6b776172677383a6706572736f6ebb646973636f72643a31313532393231353034363036383436393738a7616e7377657273b331353837373637363936373130313732363732a6666f6f74657291d93b52656d696e64657220312069732073657420666f72204d6f6e64617920323039392d30312d30352030393a303020284575726f70652f4f736c6f29b1726573706f6e73655f6d6574616461746180a474797065a26169a46e616d65c0a26964ba616e737765723a31353837373637363936373130313732363732aa746f6f6c5f63616c6c7390b2696e76616c69645f746f6f6c5f63616c6c7390ae75736167655f6d65746164617461c0b36d6f64656c5f76616c69646174655f6a736f6ec7ec0594bd6c616e67636861696e5f636f72652e6d657373616765732e68756d616eac48756d616e4d65737361676586a7636f6e74656e74ba416e6e2028696420656132363561293a2052656d696e64206d65b16164646974696f6e616c5f6b776172677383a6706572736f6ebb646973636f72643a31313532393231353034363036383436393738a7616e7377657273c0a474696d65cb41dacd3479977ceeb1726573706f6e73655f6d6574616461746180a474797065a568756d616ea46e616d65c0a26964b331353837373637363937343339393831353638b36d6f64656c5f76616c69646174655f6a736f6ec801720594ba6c616e67636861696e5f636f72652e6d657373616765732e6169a941494d65737361676589a7636f6e74656e74a857696c6c20646f2eb16164646974696f6e616c5f6b776172677383a6706572736f6ebb646973636f72643a31313532393231353034363036383436393738a7616e7377657273b331353837373637363937343339393831353638a6666f6f74657291d95b52656d696e64657220322069732073657420666f722046726964617920323032372d30312d30312030393a303020284575726f70652f4f736c6f292c20616e64207468656e2061742030393a3030206f6e204a616e756172792031b1726573706f6e73655f6d6574616461746180a474797065a26169a46e616d65c0a26964ba616e737765723a31353837373637363937343339393831353638aa746f6f6c5f63616c6c7390b2696e76616c69645f746f6f6c5f63616c6c7390ae75736167655f6d65746164617461c0b36d6f64656c5f76616c69646174655f6a736f6ec7ec0594bd6c616e67636861696e5f636f72652e6d657373616765732e68756d616eac48756d616e4d65737361676586a7636f6e74656e74ba416e6e2028696420656132363561293a2052656d696e64206d65b16164646974696f6e616c5f6b776172677383a6706572736f6ebb646973636f72643a31313532393231353034363036383436393738a7616e7377657273c0a474696d65cb41dacd3479a4bc6ab1726573706f6e73655f6d6574616461746180a474797065a568756d616ea46e616d65c0a26964b331353837373637363938333038323032343936b36d6f64656c5f76616c69646174655f6a736f6ec801520594ba6c616e67636861696e5f636f72652e6d657373616765732e6169a941494d65737361676589a7636f6e74656e74a857696c6c20646f2eb16164646974696f6e616c5f6b776172677383a6706572736f6ebb646973636f72643a31313532393231353034363036383436393738a7616e7377657273b331353837373637363938333038323032343936a6666f6f74657291d93b52656d696e64657220332069732073657420666f72204d6f6e64617920323039392d30362d30312031323a303020284575726f70652f4f736c6f29b1726573706f6e73655f6d6574616461746180a474797065a26169a46e616d65c0a26964ba616e737765723a31353837373637363938333038323032343936aa746f6f6c5f63616c6c7390b2696e76616c69645f746f6f6c5f63616c6c7390ae75736167655f6d65746164617461c0b36d6f64656c5f76616c69646174655f6a736f6e'),
	('slack:T0HOME:C00000027', '', 'messages', '00000000000000000000000000000003.0.5297053613579198', 'msgpack', '\x92c7f70594bd6c616e67636861696e5f636f72652e6d657373616765732e68756d616eac48756d616e4d65737361676586a7636f6e74656e74d92b426f622028696420393863396639293a20486f77206c6f6e67206172652074686520686f6c69646179733fb16164646974696f6e616c5f6b776172677383a6706572736f6eb6736c61636b3a5430484f4d453a553030303030303034a7616e7377657273c0a474696d65cb41dacd347a6e27e1b1726573706f6e73655f6d6574616461746180a474797065a568756d616ea46e616d65c0a26964b1313739383632333732312e373231313834b36d6f64656c5f76616c69646174655f6a736f6ec8013f0594ba6c616e67636861696e5f636f72652e6d657373616765732e6169a941494d65737361676589a7636f6e74656e74b741206d6f6e746820616e6420612068616c66205b315d2eb16164646974696f6e616c5f6b776172677383a6706572736f6eb6736c61636b3a5430484f4d453a553030303030303034a7616e7377657273b1313739383632333732312e373231313834a6666f6f74657291d922536f75726365733a205b315d2073746166662e6d6420e280ba20486f6c6964617973b1726573706f6e73655f6d6574616461746180a474797065a26169a46e616d65c0a26964b8616e737765723a313739383632333732312e373231313834aa746f6f6c5f63616c6c7390b2696e76616c69645f746f6f6c5f63616c6c7390ae75736167655f6d65746164617461c0b36d6f64656c5f76616c69646174655f6a736f6e'),
	('slack:T0HOME:C00000015', '', 'messages', '00000000000000000000000000000006.0.5810360951045253', 'msgpack', '\x94c7f00594bd6c616e67636861696e5f636f72652e6d657373616765732e68756d616eac48756d616e4d65737361676586a7636f6e74656e74d9244361742028696420313662613662293a204920706c61792074686520536963696c69616eb16164646974696f6e616c5f6b776172677383a6706572736f6eb6736c61636b3a5430484f4d453a553030303030303035a7616e7377657273c0a474696d65cb41dacd347a969268b1726573706f6e73655f6d6574616461746180a474797065a568756d616ea46e616d65c0a26964b1313739383632333732322e333532363836b36d6f64656c5f76616c69646174655f6a736f6ec8010a0594ba6c616e67636861696e5f636f72652e6d657373616765732e6169a941494d65737361676589a7636f6e74656e74a64e6f7465642eb16164646974696f6e616c5f6b776172677383a6706572736f6eb6736c61636b3a5430484f4d453a553030303030303035a7616e7377657273b1313739383632333732322e333532363836a6666f6f74657290b1726573706f6e73655f6d6574616461746180a474797065a26169a46e616d65c0a26964b8616e737765723a313739383632333732322e333532363836aa746f6f6c5f63616c6c7390b2696e76616c69645f746f6f6c5f63616c6c7390ae75736167655f6d65746164617461c0b36d6f64656c5f76616c69646174655f6a736f6ec7ee0594bd6c616e67636861696e5f636f72652e6d657373616765732e68756d616eac48756d616e4d65737361676586a7636f6e74656e74d922426f622028696420393863396639293a204920706c617920746865204672656e6368b16164646974696f6e616c5f6b776172677383a6706572736f6eb6736c61636b3a5430484f4d453a553030303030303034a7616e7377657273c0a474696d65cb41dacd347a9cca43b1726573706f6e73655f6d6574616461746180a474797065a568756d616ea46e616d65c0a26964b1313739383632333732322e343439383435b36d6f64656c5f76616c69646174655f6a736f6ec8010a0594ba6c616e67636861696e5f636f72652e6d657373616765732e6169a941494d65737361676589a7636f6e74656e74a64e6f7465642eb16164646974696f6e616c5f6b776172677383a6706572736f6eb6736c61636b3a5430484f4d453a553030303030303034a7616e7377657273b1313739383632333732322e343439383435a6666f6f74657290b1726573706f6e73655f6d6574616461746180a474797065a26169a46e616d65c0a26964b8616e737765723a313739383632333732322e343439383435aa746f6f6c5f63616c6c7390b2696e76616c69645f746f6f6c5f63616c6c7390ae75736167655f6d65746164617461c0b36d6f64656c5f76616c69646174655f6a736f6e'),
	('slack:T0HOME:D00000007', '', 'messages', '00000000000000000000000000000003.0.9985855676058696', 'msgpack', '\x92c7ee0594bd6c616e67636861696e5f636f72652e6d657373616765732e68756d616eac48756d616e4d65737361676586a7636f6e74656e74d9224361742028696420313662613662293a204d7920726174696e672069732031343030b16164646974696f6e616c5f6b776172677383a6706572736f6eb6736c61636b3a5430484f4d453a553030303030303035a7616e7377657273c0a474696d65cb41dacd347aa3857bb1726573706f6e73655f6d6574616461746180a474797065a568756d616ea46e616d65c0a26964b1313739383632333732322e353535303232b36d6f64656c5f76616c69646174655f6a736f6ec8010a0594ba6c616e67636861696e5f636f72652e6d657373616765732e6169a941494d65737361676589a7636f6e74656e74a64e6f7465642eb16164646974696f6e616c5f6b776172677383a6706572736f6eb6736c61636b3a5430484f4d453a553030303030303035a7616e7377657273b1313739383632333732322e353535303232a6666f6f74657290b1726573706f6e73655f6d6574616461746180a474797065a26169a46e616d65c0a26964b8616e737765723a313739383632333732322e353535303232aa746f6f6c5f63616c6c7390b2696e76616c69645f746f6f6c5f63616c6c7390ae75736167655f6d65746164617461c0b36d6f64656c5f76616c69646174655f6a736f6e'),
	('slack:T0HOME:C00000017', '', 'messages', '00000000000000000000000000000003.0.6829685679242326', 'msgpack', '\x92c7f10594bd6c616e67636861696e5f636f72652e6d657373616765732e68756d616eac48756d616e4d65737361676586a7636f6e74656e74d925426f622028696420393863396639293a205468652062726964676520697320636c6f736564b16164646974696f6e616c5f6b776172677383a6706572736f6eb6736c61636b3a5430484f4d453a553030303030303034a7616e7377657273c0a474696d65cb41dacd347aab6395b1726573706f6e73655f6d6574616461746180a474797065a568756d616ea46e616d65c0a26964b1313739383632333732322e363737393533b36d6f64656c5f76616c69646174655f6a736f6ec8010a0594ba6c616e67636861696e5f636f72652e6d657373616765732e6169a941494d65737361676589a7636f6e74656e74a64e6f7465642eb16164646974696f6e616c5f6b776172677383a6706572736f6eb6736c61636b3a5430484f4d453a553030303030303034a7616e7377657273b1313739383632333732322e363737393533a6666f6f74657290b1726573706f6e73655f6d6574616461746180a474797065a26169a46e616d65c0a26964b8616e737765723a313739383632333732322e363737393533aa746f6f6c5f63616c6c7390b2696e76616c69645f746f6f6c5f63616c6c7390ae75736167655f6d65746164617461c0b36d6f64656c5f76616c69646174655f6a736f6e'),
	('discord:288230376151711744:1152921504606846993', '', 'messages', '00000000000000000000000000000003.0.9775328162340131', 'msgpack', '\x92c7fd0594bd6c616e67636861696e5f636f72652e6d657373616765732e68756d616eac48756d616e4d65737361676586a7636f6e74656e74d92a426f622028696420393031386531293a20546865207472756e6b2069732066756c6c206f66206d617073b16164646974696f6e616c5f6b776172677383a6706572736f6ebb646973636f72643a31313532393231353034363036383436393739a7616e7377657273c0a474696d65cb41dacd347abf8d50b1726573706f6e73655f6d6574616461746180a474797065a568756d616ea46e616d65c0a26964b331353837373637373136383432383331383732b36d6f64656c5f76616c69646174655f6a736f6ec801130594ba6c616e67636861696e5f636f72652e6d657373616765732e6169a941494d65737361676589a7636f6e74656e74a64e6f7465642eb16164646974696f6e616c5f6b776172677383a6706572736f6ebb646973636f72643a31313532393231353034363036383436393739a7616e7377657273b331353837373637373136383432383331383732a6666f6f74657290b1726573706f6e73655f6d6574616461746180a474797065a26169a46e616d65c0a26964ba616e737765723a31353837373637373136383432383331383732aa746f6f6c5f63616c6c7390b2696e76616c69645f746f6f6c5f63616c6c7390ae75736167655f6d65746164617461c0b36d6f64656c5f76616c69646174655f6a736f6e'),
	('discord:288230376151711744:1152921504606847004', '', 'messages', '00000000000000000000000000000005.0.08068126667043585', 'msgpack', '\x92c7f00594bd6c616e67636861696e5f636f72652e6d657373616765732e68756d616eac48756d616e4d65737361676586a7636f6e74656e74be426f622028696420393031386531293a20446f2074686973206c61746572b16164646974696f6e616c5f6b776172677383a6706572736f6ebb646973636f72643a31313532393231353034363036383436393739a7616e7377657273c0a474696d65cb41dacd347ad39581b1726573706f6e73655f6d6574616461746180a474797065a568756d616ea46e616d65c0a26964b331353837373637373138313535363439303234b36d6f64656c5f76616c69646174655f6a736f6ec801460594ba6c616e67636861696e5f636f72652e6d657373616765732e6169a941494d65737361676589a7636f6e74656e74a857696c6c20646f2eb16164646974696f6e616c5f6b776172677383a6706572736f6ebb646973636f72643a31313532393231353034363036383436393739a7616e7377657273b331353837373637373138313535363439303234a6666f6f74657291d92f5461736b20312069732073657420666f72204d6f6e64617920323039392d30312d30352030393a3030202855544329b1726573706f6e73655f6d6574616461746180a474797065a26169a46e616d65c0a26964ba616e737765723a31353837373637373138313535363439303234aa746f6f6c5f63616c6c7390b2696e76616c69645f746f6f6c5f63616c6c7390ae75736167655f6d65746164617461c0b36d6f64656c5f76616c69646174655f6a736f6e'),
	('slack:T0HOME:C00000028', '', 'messages', '00000000000000000000000000000005.0.9615997715216225', 'msgpack', '\x92c7e90594bd6c616e67636861696e5f636f72652e6d657373616765732e68756d616eac48756d616e4d65737361676586a7636f6e74656e74be416e6e2028696420366438393066293a20446f2074686973206c61746572b16164646974696f6e616c5f6b776172677383a6706572736f6eb6736c61636b3a5430484f4d453a553030303030303033a7616e7377657273c0a474696d65cb41dacd347a78d0f6b1726573706f6e73655f6d6574616461746180a474797065a568756d616ea46e616d65c0a26964b1313739383632333732312e383837373534b36d6f64656c5f76616c69646174655f6a736f6ec801650594ba6c616e67636861696e5f636f72652e6d657373616765732e6169a941494d65737361676589a7636f6e74656e74a857696c6c20646f2eb16164646974696f6e616c5f6b776172677383a6706572736f6eb6736c61636b3a5430484f4d453a553030303030303033a7616e7377657273b1313739383632333732312e383837373534a6666f6f74657291d9575461736b20312069732073657420666f722046726964617920323032372d30312d30312030393a303020284575726f70652f4f736c6f292c20616e64207468656e2061742030393a3030206f6e204a616e756172792031b1726573706f6e73655f6d6574616461746180a474797065a26169a46e616d65c0a26964b8616e737765723a313739383632333732312e383837373534aa746f6f6c5f63616c6c7390b2696e76616c69645f746f6f6c5f63616c6c7390ae75736167655f6d65746164617461c0b36d6f64656c5f76616c69646174655f6a736f6e'),
	('slack:T0HOME:C00000015', '', 'messages', '00000000000000000000000000000003.0.5531594735973805', 'msgpack', '\x92c7f00594bd6c616e67636861696e5f636f72652e6d657373616765732e68756d616eac48756d616e4d65737361676586a7636f6e74656e74d9244361742028696420313662613662293a204920706c61792074686520536963696c69616eb16164646974696f6e616c5f6b776172677383a6706572736f6eb6736c61636b3a5430484f4d453a553030303030303035a7616e7377657273c0a474696d65cb41dacd347a969268b1726573706f6e73655f6d6574616461746180a474797065a568756d616ea46e616d65c0a26964b1313739383632333732322e333532363836b36d6f64656c5f76616c69646174655f6a736f6ec8010a0594ba6c616e67636861696e5f636f72652e6d657373616765732e6169a941494d65737361676589a7636f6e74656e74a64e6f7465642eb16164646974696f6e616c5f6b776172677383a6706572736f6eb6736c61636b3a5430484f4d453a553030303030303035a7616e7377657273b1313739383632333732322e333532363836a6666f6f74657290b1726573706f6e73655f6d6574616461746180a474797065a26169a46e616d65c0a26964b8616e737765723a313739383632333732322e333532363836aa746f6f6c5f63616c6c7390b2696e76616c69645f746f6f6c5f63616c6c7390ae75736167655f6d65746164617461c0b36d6f64656c5f76616c69646174655f6a736f6e'),
	('slack:T0HOME:C00000016', '', 'messages', '00000000000000000000000000000003.0.47275662269865637', 'msgpack', '\x92c7f20594bd6c616e67636861696e5f636f72652e6d657373616765732e68756d616eac48756d616e4d65737361676586a7636f6e74656e74d926426f622028696420393863396639293a205468652066696c6d206973206f6e204d6f6e646179b16164646974696f6e616c5f6b776172677383a6706572736f6eb6736c61636b3a5430484f4d453a553030303030303034a7616e7377657273c0a474696d65cb41dacd347aa9f306b1726573706f6e73655f6d6574616461746180a474797065a568756d616ea46e616d65c0a26964b1313739383632333732322e363535343538b36d6f64656c5f76616c69646174655f6a736f6ec8010a0594ba6c616e67636861696e5f636f72652e6d657373616765732e6169a941494d65737361676589a7636f6e74656e74a64e6f7465642eb16164646974696f6e616c5f6b776172677383a6706572736f6eb6736c61636b3a5430484f4d453a553030303030303034a7616e7377657273b1313739383632333732322e363535343538a6666f6f74657290b1726573706f6e73655f6d6574616461746180a474797065a26169a46e616d65c0a26964b8616e737765723a313739383632333732322e363535343538aa746f6f6c5f63616c6c7390b2696e76616c69645f746f6f6c5f63616c6c7390ae75736167655f6d65746164617461c0b36d6f64656c5f76616c69646174655f6a736f6e'),
	('slack:T0HOME:C00000017', '', 'messages', '00000000000000000000000000000006.0.9582616753519296', 'msgpack', '\x94c7f10594bd6c616e67636861696e5f636f72652e6d657373616765732e68756d616eac48756d616e4d65737361676586a7636f6e74656e74d925426f622028696420393863396639293a205468652062726964676520697320636c6f736564b16164646974696f6e616c5f6b776172677383a6706572736f6eb6736c61636b3a5430484f4d453a553030303030303034a7616e7377657273c0a474696d65cb41dacd347aab6395b1726573706f6e73655f6d6574616461746180a474797065a568756d616ea46e616d65c0a26964b1313739383632333732322e363737393533b36d6f64656c5f76616c69646174655f6a736f6ec8010a0594ba6c616e67636861696e5f636f72652e6d657373616765732e6169a941494d65737361676589a7636f6e74656e74a64e6f7465642eb16164646974696f6e616c5f6b776172677383a6706572736f6eb6736c61636b3a5430484f4d453a553030303030303034a7616e7377657273b1313739383632333732322e363737393533a6666f6f74657290b1726573706f6e73655f6d6574616461746180a474797065a26169a46e616d65c0a26964b8616e737765723a313739383632333732322e363737393533aa746f6f6c5f63616c6c7390b2696e76616c69645f746f6f6c5f63616c6c7390ae75736167655f6d65746164617461c0b36d6f64656c5f76616c69646174655f6a736f6ec7f10594bd6c616e67636861696e5f636f72652e6d657373616765732e68756d616eac48756d616e4d65737361676586a7636f6e74656e74d925426f622028696420393863396639293a205468652066657272792069732072756e6e696e67b16164646974696f6e616c5f6b776172677383a6706572736f6eb6736c61636b3a5430484f4d453a553030303030303034a7616e7377657273c0a474696d65cb41dacd347ab905deb1726573706f6e73655f6d6574616461746180a474797065a568756d616ea46e616d65c0a26964b1313739383632333732322e383930393833b36d6f64656c5f76616c69646174655f6a736f6ec8010a0594ba6c616e67636861696e5f636f72652e6d657373616765732e6169a941494d65737361676589a7636f6e74656e74a64e6f7465642eb16164646974696f6e616c5f6b776172677383a6706572736f6eb6736c61636b3a5430484f4d453a553030303030303034a7616e7377657273b1313739383632333732322e383930393833a6666f6f74657290b1726573706f6e73655f6d6574616461746180a474797065a26169a46e616d65c0a26964b8616e737765723a313739383632333732322e383930393833aa746f6f6c5f63616c6c7390b2696e76616c69645f746f6f6c5f63616c6c7390ae75736167655f6d65746164617461c0b36d6f64656c5f76616c69646174655f6a736f6e'),
	('slack:T0HOME:C00000012', '', 'messages', '00000000000000000000000000000005.0.6468213199908144', 'msgpack', '\x92c7e50594bd6c616e67636861696e5f636f72652e6d657373616765732e68756d616eac48756d616e4d65737361676586a7636f6e74656e74ba426f622028696420393863396639293a2052656d696e64206d65b16164646974696f6e616c5f6b776172677383a6706572736f6eb6736c61636b3a5430484f4d453a553030303030303034a7616e7377657273c0a474696d65cb41dacd347ac7aecdb1726573706f6e73655f6d6574616461746180a474797065a568756d616ea46e616d65c0a26964b1313739383632333732332e313230303434b36d6f64656c5f76616c69646174655f6a736f6ec801410594ba6c616e67636861696e5f636f72652e6d657373616765732e6169a941494d65737361676589a7636f6e74656e74a857696c6c20646f2eb16164646974696f6e616c5f6b776172677383a6706572736f6eb6736c61636b3a5430484f4d453a553030303030303034a7616e7377657273b1313739383632333732332e313230303434a6666f6f74657291d93352656d696e64657220312069732073657420666f72204d6f6e64617920323039392d30312d30352030393a3030202855544329b1726573706f6e73655f6d6574616461746180a474797065a26169a46e616d65c0a26964b8616e737765723a313739383632333732332e313230303434aa746f6f6c5f63616c6c7390b2696e76616c69645f746f6f6c5f63616c6c7390ae75736167655f6d65746164617461c0b36d6f64656c5f76616c69646174655f6a736f6e'),
	('discord:288230376151711744:1152921504606846992', '', 'messages', '00000000000000000000000000000009.0.0838746840235286', 'msgpack', '\x96c802530594bd6c616e67636861696e5f636f72652e6d657373616765732e68756d616eac48756d616e4d65737361676586a7636f6e74656e74da017f426f622028696420393031386531293a204920706c616e746564206c65656b732e20626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c6168b16164646974696f6e616c5f6b776172677383a6706572736f6ebb646973636f72643a31313532393231353034363036383436393739a7616e7377657273c0a474696d65cb41dacd347ae11687b1726573706f6e73655f6d6574616461746180a474797065a568756d616ea46e616d65c0a26964b331353837373637373139303430363437313638b36d6f64656c5f76616c69646174655f6a736f6ec801130594ba6c616e67636861696e5f636f72652e6d657373616765732e6169a941494d65737361676589a7636f6e74656e74a64e6f7465642eb16164646974696f6e616c5f6b776172677383a6706572736f6ebb646973636f72643a31313532393231353034363036383436393739a7616e7377657273b331353837373637373139303430363437313638a6666f6f74657290b1726573706f6e73655f6d6574616461746180a474797065a26169a46e616d65c0a26964ba616e737765723a31353837373637373139303430363437313638aa746f6f6c5f63616c6c7390b2696e76616c69645f746f6f6c5f63616c6c7390ae75736167655f6d65746164617461c0b36d6f64656c5f76616c69646174655f6a736f6ec802530594bd6c616e67636861696e5f636f72652e6d657373616765732e68756d616eac48756d616e4d65737361676586a7636f6e74656e74da017f426f622028696420393031386531293a204920706c616e746564206265616e732e20626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c6168b16164646974696f6e616c5f6b776172677383a6706572736f6ebb646973636f72643a31313532393231353034363036383436393739a7616e7377657273c0a474696d65cb41dacd347ae4ac08b1726573706f6e73655f6d6574616461746180a474797065a568756d616ea46e616d65c0a26964b331353837373637373139323735353238313932b36d6f64656c5f76616c69646174655f6a736f6ec801130594ba6c616e67636861696e5f636f72652e6d657373616765732e6169a941494d65737361676589a7636f6e74656e74a64e6f7465642eb16164646974696f6e616c5f6b776172677383a6706572736f6ebb646973636f72643a31313532393231353034363036383436393739a7616e7377657273b331353837373637373139323735353238313932a6666f6f74657290b1726573706f6e73655f6d6574616461746180a474797065a26169a46e616d65c0a26964ba616e737765723a31353837373637373139323735353238313932aa746f6f6c5f63616c6c7390b2696e76616c69645f746f6f6c5f63616c6c7390ae75736167655f6d65746164617461c0b36d6f64656c5f76616c69646174655f6a736f6ec802530594bd6c616e67636861696e5f636f72652e6d657373616765732e68756d616eac48756d616e4d65737361676586a7636f6e74656e74da017f426f622028696420393031386531293a204920706c616e74656420706c756d732e20626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c6168b16164646974696f6e616c5f6b776172677383a6706572736f6ebb646973636f72643a31313532393231353034363036383436393739a7616e7377657273c0a474696d65cb41dacd347ae98937b1726573706f6e73655f6d6574616461746180a474797065a568756d616ea46e616d65c0a26964b331353837373637373139353934323935323936b36d6f64656c5f76616c69646174655f6a736f6ec801130594ba6c616e67636861696e5f636f72652e6d657373616765732e6169a941494d65737361676589a7636f6e74656e74a64e6f7465642eb16164646974696f6e616c5f6b776172677383a6706572736f6ebb646973636f72643a31313532393231353034363036383436393739a7616e7377657273b331353837373637373139353934323935323936a6666f6f74657290b1726573706f6e73655f6d6574616461746180a474797065a26169a46e616d65c0a26964ba616e737765723a31353837373637373139353934323935323936aa746f6f6c5f63616c6c7390b2696e76616c69645f746f6f6c5f63616c6c7390ae75736167655f6d65746164617461c0b36d6f64656c5f76616c69646174655f6a736f6e'),
	('discord:288230376151711744:1152921504606846992', '', 'messages', '00000000000000000000000000000012.0.900130411109141', 'msgpack', '\x94c802530594bd6c616e67636861696e5f636f72652e6d657373616765732e68756d616eac48756d616e4d65737361676586a7636f6e74656e74da017f426f622028696420393031386531293a204920706c616e74656420706c756d732e20626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c6168b16164646974696f6e616c5f6b776172677383a6706572736f6ebb646973636f72643a31313532393231353034363036383436393739a7616e7377657273c0a474696d65cb41dacd347ae98937b1726573706f6e73655f6d6574616461746180a474797065a568756d616ea46e616d65c0a26964b331353837373637373139353934323935323936b36d6f64656c5f76616c69646174655f6a736f6ec801130594ba6c616e67636861696e5f636f72652e6d657373616765732e6169a941494d65737361676589a7636f6e74656e74a64e6f7465642eb16164646974696f6e616c5f6b776172677383a6706572736f6ebb646973636f72643a31313532393231353034363036383436393739a7616e7377657273b331353837373637373139353934323935323936a6666f6f74657290b1726573706f6e73655f6d6574616461746180a474797065a26169a46e616d65c0a26964ba616e737765723a31353837373637373139353934323935323936aa746f6f6c5f63616c6c7390b2696e76616c69645f746f6f6c5f63616c6c7390ae75736167655f6d65746164617461c0b36d6f64656c5f76616c69646174655f6a736f6ec802550594bd6c616e67636861696e5f636f72652e6d657373616765732e68756d616eac48756d616e4d65737361676586a7636f6e74656e74da0181426f622028696420393031386531293a204920706c616e746564207175696e6365732e20626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c616820626c6168b16164646974696f6e616c5f6b776172677383a6706572736f6ebb646973636f72643a31313532393231353034363036383436393739a7616e7377657273c0a474696d65cb41dacd347afa4dd3b1726573706f6e73655f6d6574616461746180a474797065a568756d616ea46e616d65c0a26964b331353837373637373230363933323032393434b36d6f64656c5f76616c69646174655f6a736f6ec801130594ba6c616e67636861696e5f636f72652e6d657373616765732e6169a941494d65737361676589a7636f6e74656e74a64e6f7465642eb16164646974696f6e616c5f6b776172677383a6706572736f6ebb646973636f72643a31313532393231353034363036383436393739a7616e7377657273b331353837373637373230363933323032393434a6666f6f74657290b1726573706f6e73655f6d6574616461746180a474797065a26169a46e616d65c0a26964ba616e737765723a31353837373637373230363933323032393434aa746f6f6c5f63616c6c7390b2696e76616c69645f746f6f6c5f63616c6c7390ae75736167655f6d65746164617461c0b36d6f64656c5f76616c69646174655f6a736f6e');

INSERT INTO public.checkpoint_migrations VALUES
	(0),
	(1),
	(2),
	(3),
	(4),
	(5),
	(6),
	(7),
	(8),
	(9);

INSERT INTO public.checkpoint_writes VALUES
	('discord:288230376151711744:1152921504606846984', '', '1f204353-faea-6f63-800a-1c720bede87a', 'e1ca136c-4b0c-57e0-bc42-2faef24250c7', 0, 'summary', 'msgpack', '\xbf5468657920626567616e2077697468206120726f77206f66206c65656b732e', ''),
	('discord:288230376151711744:1152921504606846984', '', '1f204353-faea-6f63-800a-1c720bede87a', 'e1ca136c-4b0c-57e0-bc42-2faef24250c7', 1, 'summarised', 'msgpack', '\x04', ''),
	('discord:288230376151711744:1152921504606846984', '', '1f204353-faea-6f63-800a-1c720bede87a', 'e1ca136c-4b0c-57e0-bc42-2faef24250c7', 2, 'behind', 'msgpack', '\xc2', ''),
	('slack:T0HOME:C00000009', '', '1f204354-0438-656d-800a-f99d22c47c8d', 'e774f7e7-739f-58dc-a67d-948b769a2ed3', 0, 'summary', 'msgpack', '\xbf5468657920626567616e2077697468206120726f77206f66206c65656b732e', ''),
	('slack:T0HOME:C00000009', '', '1f204354-0438-656d-800a-f99d22c47c8d', 'e774f7e7-739f-58dc-a67d-948b769a2ed3', 1, 'summarised', 'msgpack', '\x18', ''),
	('slack:T0HOME:C00000009', '', '1f204354-0438-656d-800a-f99d22c47c8d', 'e774f7e7-739f-58dc-a67d-948b769a2ed3', 2, 'behind', 'msgpack', '\xc2', ''),
	('terminal:garden', '', '1f204354-175d-6f7e-800a-d19a7e3cfd03', 'ae8127ef-ad5b-5a35-b303-dc843afa514e', 0, 'summary', 'msgpack', '\xbf5468657920626567616e2077697468206120726f77206f66206c65656b732e', ''),
	('terminal:garden', '', '1f204354-175d-6f7e-800a-d19a7e3cfd03', 'ae8127ef-ad5b-5a35-b303-dc843afa514e', 1, 'summarised', 'msgpack', '\x20', ''),
	('terminal:garden', '', '1f204354-175d-6f7e-800a-d19a7e3cfd03', 'ae8127ef-ad5b-5a35-b303-dc843afa514e', 2, 'behind', 'msgpack', '\xc2', ''),
	('discord:288230376151711744:1152921504606846989', '', '1f204354-26d4-6bc1-8001-38012ecde69d', 'd68dc676-a128-5dc6-b1aa-9c3587157910', 0, 'summary', 'msgpack', '\xbf5468657920626567616e2077697468206120726f77206f66206c65656b732e', ''),
	('discord:288230376151711744:1152921504606846989', '', '1f204354-26d4-6bc1-8001-38012ecde69d', 'd68dc676-a128-5dc6-b1aa-9c3587157910', 1, 'summarised', 'msgpack', '\x35', ''),
	('discord:288230376151711744:1152921504606846989', '', '1f204354-26d4-6bc1-8001-38012ecde69d', 'd68dc676-a128-5dc6-b1aa-9c3587157910', 2, 'behind', 'msgpack', '\xc2', '');

INSERT INTO public.checkpoints VALUES
	('discord:288230376151711744:1152921504606846984', '', '1f204353-faea-6f63-800a-1c720bede87a', '1f204353-f9eb-646b-8007-9645644978f3', NULL, '{"v": 4, "id": "1f204353-faea-6f63-800a-1c720bede87a", "ts": "2026-12-30T09:41:55.009794+00:00", "versions_seen": {"chatbot": {"branch:to:chatbot": "00000000000000000000000000000011.0.33827166067149816"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000010.0.987759208780201"}}, "channel_values": {"behind": true, "rejected": false}, "channel_versions": {"behind": "00000000000000000000000000000012.0.9599378338789508", "messages": "00000000000000000000000000000012.0.9599378338789508", "rejected": "00000000000000000000000000000012.0.9599378338789508", "__start__": "00000000000000000000000000000011.0.33827166067149816", "branch:to:chatbot": "00000000000000000000000000000012.0.9599378338789508"}, "updated_channels": ["behind", "messages", "rejected"]}', '{"step": 10, "source": "loop", "parents": {}}'),
	('discord:288230376151711744:1152921504606846984', '', '1f204353-fb8f-6594-800b-0627164547b9', '1f204353-faea-6f63-800a-1c720bede87a', NULL, '{"v": 4, "id": "1f204353-fb8f-6594-800b-0627164547b9", "ts": "2026-12-30T09:41:55.077041+00:00", "versions_seen": {"chatbot": {"branch:to:chatbot": "00000000000000000000000000000011.0.33827166067149816"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000010.0.987759208780201"}}, "channel_values": {"behind": false, "summary": "They began with a row of leeks.", "rejected": false, "summarised": 4}, "channel_versions": {"behind": "00000000000000000000000000000013.0.13235986089783203", "summary": "00000000000000000000000000000013.0.13235986089783203", "messages": "00000000000000000000000000000012.0.9599378338789508", "rejected": "00000000000000000000000000000012.0.9599378338789508", "__start__": "00000000000000000000000000000011.0.33827166067149816", "summarised": "00000000000000000000000000000013.0.13235986089783203", "branch:to:chatbot": "00000000000000000000000000000012.0.9599378338789508"}, "updated_channels": null}', '{"step": 11, "source": "update", "parents": {}}'),
	('slack:T0HOME:C00000009', '', '1f204354-0438-656d-800a-f99d22c47c8d', '1f204354-032a-689e-8007-9b79a7538ed7', NULL, '{"v": 4, "id": "1f204354-0438-656d-800a-f99d22c47c8d", "ts": "2026-12-30T09:41:55.985224+00:00", "versions_seen": {"chatbot": {"branch:to:chatbot": "00000000000000000000000000000011.0.19559436158741184"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000010.0.5592668803135677"}}, "channel_values": {"behind": true, "rejected": false}, "channel_versions": {"behind": "00000000000000000000000000000012.0.11936998295039003", "messages": "00000000000000000000000000000012.0.11936998295039003", "rejected": "00000000000000000000000000000012.0.11936998295039003", "__start__": "00000000000000000000000000000011.0.19559436158741184", "branch:to:chatbot": "00000000000000000000000000000012.0.11936998295039003"}, "updated_channels": ["behind", "messages", "rejected"]}', '{"step": 10, "source": "loop", "parents": {}}'),
	('slack:T0HOME:C00000009', '', '1f204354-04d9-6425-800b-e428b6c36052', '1f204354-0438-656d-800a-f99d22c47c8d', NULL, '{"v": 4, "id": "1f204354-04d9-6425-800b-e428b6c36052", "ts": "2026-12-30T09:41:56.051030+00:00", "versions_seen": {"chatbot": {"branch:to:chatbot": "00000000000000000000000000000011.0.19559436158741184"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000010.0.5592668803135677"}}, "channel_values": {"behind": false, "summary": "They began with a row of leeks.", "rejected": false, "summarised": 24}, "channel_versions": {"behind": "00000000000000000000000000000013.0.6883939337279813", "summary": "00000000000000000000000000000013.0.6883939337279813", "messages": "00000000000000000000000000000012.0.11936998295039003", "rejected": "00000000000000000000000000000012.0.11936998295039003", "__start__": "00000000000000000000000000000011.0.19559436158741184", "summarised": "00000000000000000000000000000013.0.6883939337279813", "branch:to:chatbot": "00000000000000000000000000000012.0.11936998295039003"}, "updated_channels": null}', '{"step": 11, "source": "update", "parents": {}}'),
	('terminal:garden', '', '1f204354-175d-6f7e-800a-d19a7e3cfd03', '1f204354-162c-6f28-8007-91466fca2abf', NULL, '{"v": 4, "id": "1f204354-175d-6f7e-800a-d19a7e3cfd03", "ts": "2026-12-30T09:41:57.992934+00:00", "versions_seen": {"chatbot": {"branch:to:chatbot": "00000000000000000000000000000011.0.6822926771742549"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000010.0.14778620808109333"}}, "channel_values": {"behind": true, "rejected": false}, "channel_versions": {"behind": "00000000000000000000000000000012.0.699025240806561", "messages": "00000000000000000000000000000012.0.699025240806561", "rejected": "00000000000000000000000000000012.0.699025240806561", "__start__": "00000000000000000000000000000011.0.6822926771742549", "branch:to:chatbot": "00000000000000000000000000000012.0.699025240806561"}, "updated_channels": ["behind", "messages", "rejected"]}', '{"step": 10, "source": "loop", "parents": {}}'),
	('terminal:garden', '', '1f204354-1817-6624-800b-d669013faf0d', '1f204354-175d-6f7e-800a-d19a7e3cfd03', NULL, '{"v": 4, "id": "1f204354-1817-6624-800b-d669013faf0d", "ts": "2026-12-30T09:41:58.068768+00:00", "versions_seen": {"chatbot": {"branch:to:chatbot": "00000000000000000000000000000011.0.6822926771742549"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000010.0.14778620808109333"}}, "channel_values": {"behind": false, "summary": "They began with a row of leeks.", "rejected": false, "summarised": 32}, "channel_versions": {"behind": "00000000000000000000000000000013.0.7101450647165496", "summary": "00000000000000000000000000000013.0.7101450647165496", "messages": "00000000000000000000000000000012.0.699025240806561", "rejected": "00000000000000000000000000000012.0.699025240806561", "__start__": "00000000000000000000000000000011.0.6822926771742549", "summarised": "00000000000000000000000000000013.0.7101450647165496", "branch:to:chatbot": "00000000000000000000000000000012.0.699025240806561"}, "updated_channels": null}', '{"step": 11, "source": "update", "parents": {}}'),
	('discord:288230376151711744:1152921504606846987', '', '1f204354-1dc6-648b-800d-e831c23483e6', '1f204354-1c76-6c0b-8008-3d930a8a7e60', NULL, '{"v": 4, "id": "1f204354-1dc6-648b-800d-e831c23483e6", "ts": "2026-12-30T09:41:58.664783+00:00", "versions_seen": {"tools": {"branch:to:tools": "00000000000000000000000000000013.0.6591532243179533"}, "chatbot": {"branch:to:chatbot": "00000000000000000000000000000014.0.6110482810521117"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000011.0.3345346921000988"}}, "channel_values": {"behind": false, "rejected": false}, "channel_versions": {"behind": "00000000000000000000000000000015.0.9520328301168165", "messages": "00000000000000000000000000000015.0.9520328301168165", "rejected": "00000000000000000000000000000015.0.9520328301168165", "__start__": "00000000000000000000000000000012.0.026334392592267775", "branch:to:tools": "00000000000000000000000000000014.0.6110482810521117", "branch:to:chatbot": "00000000000000000000000000000015.0.9520328301168165"}, "updated_channels": ["behind", "messages", "rejected"]}', '{"step": 13, "source": "loop", "parents": {}}'),
	('discord:288230376151711744:1152921504606846989', '', '1f204354-27d0-6434-8002-abf87d35dcca', '1f204354-26d4-6bc1-8001-38012ecde69d', NULL, '{"v": 4, "id": "1f204354-27d0-6434-8002-abf87d35dcca", "ts": "2026-12-30T09:41:59.717362+00:00", "versions_seen": {"chatbot": {"branch:to:chatbot": "00000000000000000000000000000002.0.6356876413003156"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.4382361808762849"}}, "channel_values": {"behind": false, "summary": "They began with a row of leeks.", "rejected": false, "summarised": 53}, "channel_versions": {"behind": "00000000000000000000000000000004.0.10261988904947705", "summary": "00000000000000000000000000000004.0.10261988904947705", "messages": "00000000000000000000000000000003.0.7566404438459402", "rejected": "00000000000000000000000000000003.0.7566404438459402", "__start__": "00000000000000000000000000000002.0.6356876413003156", "summarised": "00000000000000000000000000000004.0.10261988904947705", "branch:to:chatbot": "00000000000000000000000000000003.0.7566404438459402"}, "updated_channels": null}', '{"step": 2, "source": "update", "parents": {}}'),
	('discord:288230376151711744:1152921504606847001', '', '1f204354-354c-681e-8001-dd46160a56a0', NULL, NULL, '{"v": 4, "id": "1f204354-354c-681e-8001-dd46160a56a0", "ts": "2026-12-30T09:42:01.131505+00:00", "versions_seen": {"chatbot": {"branch:to:chatbot": "00000000000000000000000000000002.0.16093433399913892"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.6492933536022168"}}, "channel_values": {"behind": false, "rejected": false}, "channel_versions": {"behind": "00000000000000000000000000000003.0.5112874582753925", "messages": "00000000000000000000000000000003.0.5112874582753925", "rejected": "00000000000000000000000000000003.0.5112874582753925", "__start__": "00000000000000000000000000000002.0.16093433399913892", "branch:to:chatbot": "00000000000000000000000000000003.0.5112874582753925"}, "updated_channels": ["behind", "messages", "rejected"]}', '{"step": 1, "source": "loop", "parents": {}}'),
	('discord:288230376151711744:1152921504606847003', '', '1f204354-38b4-6402-8003-c02fae9949e2', NULL, NULL, '{"v": 4, "id": "1f204354-38b4-6402-8003-c02fae9949e2", "ts": "2026-12-30T09:42:01.488576+00:00", "versions_seen": {"tools": {"branch:to:tools": "00000000000000000000000000000003.0.20760953119605485"}, "chatbot": {"branch:to:chatbot": "00000000000000000000000000000004.0.7256300530285394"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.08015250059673584"}}, "channel_values": {"behind": false, "rejected": false}, "channel_versions": {"behind": "00000000000000000000000000000005.0.1828500980868678", "messages": "00000000000000000000000000000005.0.1828500980868678", "rejected": "00000000000000000000000000000005.0.1828500980868678", "__start__": "00000000000000000000000000000002.0.10300708935387715", "branch:to:tools": "00000000000000000000000000000004.0.7256300530285394", "branch:to:chatbot": "00000000000000000000000000000005.0.1828500980868678"}, "updated_channels": ["behind", "messages", "rejected"]}', '{"step": 3, "source": "loop", "parents": {}}'),
	('slack:T0HOME:C00000026', '', '1f204354-3a80-6433-8001-fb10d440019c', NULL, NULL, '{"v": 4, "id": "1f204354-3a80-6433-8001-fb10d440019c", "ts": "2026-12-30T09:42:01.676977+00:00", "versions_seen": {"chatbot": {"branch:to:chatbot": "00000000000000000000000000000002.0.9723615162670305"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.8270335845597707"}}, "channel_values": {"behind": false, "rejected": false}, "channel_versions": {"behind": "00000000000000000000000000000003.0.46759206851712753", "messages": "00000000000000000000000000000003.0.46759206851712753", "rejected": "00000000000000000000000000000003.0.46759206851712753", "__start__": "00000000000000000000000000000002.0.9723615162670305", "branch:to:chatbot": "00000000000000000000000000000003.0.46759206851712753"}, "updated_channels": ["behind", "messages", "rejected"]}', '{"step": 1, "source": "loop", "parents": {}}'),
	('slack:T0HOME:C00000028', '', '1f204354-3d5d-6cc9-8003-1843fbef4efe', NULL, NULL, '{"v": 4, "id": "1f204354-3d5d-6cc9-8003-1843fbef4efe", "ts": "2026-12-30T09:42:01.977444+00:00", "versions_seen": {"tools": {"branch:to:tools": "00000000000000000000000000000003.0.634996938336554"}, "chatbot": {"branch:to:chatbot": "00000000000000000000000000000004.0.5018864412890608"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.9010853221028224"}}, "channel_values": {"behind": false, "rejected": false}, "channel_versions": {"behind": "00000000000000000000000000000005.0.9615997715216225", "messages": "00000000000000000000000000000005.0.9615997715216225", "rejected": "00000000000000000000000000000005.0.9615997715216225", "__start__": "00000000000000000000000000000002.0.6094232025618962", "branch:to:tools": "00000000000000000000000000000004.0.5018864412890608", "branch:to:chatbot": "00000000000000000000000000000005.0.9615997715216225"}, "updated_channels": ["behind", "messages", "rejected"]}', '{"step": 3, "source": "loop", "parents": {}}'),
	('slack:T0HOME:C00000015', '', '1f204354-4196-6ec2-8001-a5d2105b22ae', NULL, NULL, '{"v": 4, "id": "1f204354-4196-6ec2-8001-a5d2105b22ae", "ts": "2026-12-30T09:42:02.420273+00:00", "versions_seen": {"chatbot": {"branch:to:chatbot": "00000000000000000000000000000002.0.25271627607455216"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.05304353693227226"}}, "channel_values": {"behind": false, "rejected": false}, "channel_versions": {"behind": "00000000000000000000000000000003.0.5531594735973805", "messages": "00000000000000000000000000000003.0.5531594735973805", "rejected": "00000000000000000000000000000003.0.5531594735973805", "__start__": "00000000000000000000000000000002.0.25271627607455216", "branch:to:chatbot": "00000000000000000000000000000003.0.5531594735973805"}, "updated_channels": ["behind", "messages", "rejected"]}', '{"step": 1, "source": "loop", "parents": {}}'),
	('discord:288230376151711744:1152921504606846987', '', '1f204354-1c76-6c0b-8008-3d930a8a7e60', '1f204354-1a4c-6743-8003-2a0418229e08', NULL, '{"v": 4, "id": "1f204354-1c76-6c0b-8008-3d930a8a7e60", "ts": "2026-12-30T09:41:58.527423+00:00", "versions_seen": {"tools": {"branch:to:tools": "00000000000000000000000000000008.0.23152735445992845"}, "chatbot": {"branch:to:chatbot": "00000000000000000000000000000009.0.11229503377700456"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000006.0.06542348018499733"}}, "channel_values": {"behind": false, "rejected": false}, "channel_versions": {"behind": "00000000000000000000000000000010.0.04588171216152448", "messages": "00000000000000000000000000000010.0.04588171216152448", "rejected": "00000000000000000000000000000010.0.04588171216152448", "__start__": "00000000000000000000000000000007.0.953381068121024", "branch:to:tools": "00000000000000000000000000000009.0.11229503377700456", "branch:to:chatbot": "00000000000000000000000000000010.0.04588171216152448"}, "updated_channels": ["behind", "messages", "rejected"]}', '{"step": 8, "source": "loop", "parents": {}}'),
	('discord:288230376151711744:1152921504606846986', '', '1f204354-1ec1-638c-8003-5c36a1edd3e8', NULL, NULL, '{"v": 4, "id": "1f204354-1ec1-638c-8003-5c36a1edd3e8", "ts": "2026-12-30T09:41:58.767566+00:00", "versions_seen": {"tools": {"branch:to:tools": "00000000000000000000000000000003.0.43071498379504514"}, "chatbot": {"branch:to:chatbot": "00000000000000000000000000000004.0.8275183501645257"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.5869052725940046"}}, "channel_values": {"behind": false, "rejected": false}, "channel_versions": {"behind": "00000000000000000000000000000005.0.6989761071991214", "messages": "00000000000000000000000000000005.0.6989761071991214", "rejected": "00000000000000000000000000000005.0.6989761071991214", "__start__": "00000000000000000000000000000002.0.2827651487430539", "branch:to:tools": "00000000000000000000000000000004.0.8275183501645257", "branch:to:chatbot": "00000000000000000000000000000005.0.6989761071991214"}, "updated_channels": ["behind", "messages", "rejected"]}', '{"step": 3, "source": "loop", "parents": {}}'),
	('discord:288230376151711744:1152921504606846988', '', '1f204354-260b-6876-8005-affd529ae379', '1f204354-251b-62d7-8004-3deae7eddc00', NULL, '{"v": 4, "id": "1f204354-260b-6876-8005-affd529ae379", "ts": "2026-12-30T09:41:59.531919+00:00", "versions_seen": {"chatbot": {"branch:to:chatbot": "00000000000000000000000000000005.0.7054377562262023"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000004.0.19589766591927305"}}, "channel_values": {"behind": false, "summary": "", "rejected": false, "summarised": 46}, "channel_versions": {"behind": "00000000000000000000000000000007.0.9147712935889378", "summary": "00000000000000000000000000000007.0.9147712935889378", "messages": "00000000000000000000000000000007.0.9147712935889378", "rejected": "00000000000000000000000000000006.0.6004918672358546", "__start__": "00000000000000000000000000000005.0.7054377562262023", "summarised": "00000000000000000000000000000007.0.9147712935889378", "branch:to:chatbot": "00000000000000000000000000000006.0.6004918672358546"}, "updated_channels": null}', '{"step": 5, "source": "update", "parents": {}}'),
	('discord:288230376151711744:1152921504606846989', '', '1f204354-26d4-6bc1-8001-38012ecde69d', NULL, NULL, '{"v": 4, "id": "1f204354-26d4-6bc1-8001-38012ecde69d", "ts": "2026-12-30T09:41:59.614445+00:00", "versions_seen": {"chatbot": {"branch:to:chatbot": "00000000000000000000000000000002.0.6356876413003156"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.4382361808762849"}}, "channel_values": {"behind": true, "rejected": false}, "channel_versions": {"behind": "00000000000000000000000000000003.0.7566404438459402", "messages": "00000000000000000000000000000003.0.7566404438459402", "rejected": "00000000000000000000000000000003.0.7566404438459402", "__start__": "00000000000000000000000000000002.0.6356876413003156", "branch:to:chatbot": "00000000000000000000000000000003.0.7566404438459402"}, "updated_channels": ["behind", "messages", "rejected"]}', '{"step": 1, "source": "loop", "parents": {}}'),
	('discord:288230376151711744:1152921504606847002', '', '1f204354-3726-615a-8001-f2401b8aeeb3', NULL, NULL, '{"v": 4, "id": "1f204354-3726-615a-8001-f2401b8aeeb3", "ts": "2026-12-30T09:42:01.325480+00:00", "versions_seen": {"chatbot": {"branch:to:chatbot": "00000000000000000000000000000002.0.9409097259612821"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.9434944410081079"}}, "channel_values": {"behind": false, "rejected": false}, "channel_versions": {"behind": "00000000000000000000000000000003.0.6955884001415138", "messages": "00000000000000000000000000000003.0.6955884001415138", "rejected": "00000000000000000000000000000003.0.6955884001415138", "__start__": "00000000000000000000000000000002.0.9409097259612821", "branch:to:chatbot": "00000000000000000000000000000003.0.6955884001415138"}, "updated_channels": ["behind", "messages", "rejected"]}', '{"step": 1, "source": "loop", "parents": {}}'),
	('slack:T0HOME:C00000027', '', '1f204354-3bd8-6812-8001-28c01b104af6', NULL, NULL, '{"v": 4, "id": "1f204354-3bd8-6812-8001-28c01b104af6", "ts": "2026-12-30T09:42:01.817991+00:00", "versions_seen": {"chatbot": {"branch:to:chatbot": "00000000000000000000000000000002.0.2232631080033579"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.13877802792337546"}}, "channel_values": {"behind": false, "rejected": false}, "channel_versions": {"behind": "00000000000000000000000000000003.0.5297053613579198", "messages": "00000000000000000000000000000003.0.5297053613579198", "rejected": "00000000000000000000000000000003.0.5297053613579198", "__start__": "00000000000000000000000000000002.0.2232631080033579", "branch:to:chatbot": "00000000000000000000000000000003.0.5297053613579198"}, "updated_channels": ["behind", "messages", "rejected"]}', '{"step": 1, "source": "loop", "parents": {}}'),
	('slack:T0HOME:C00000015', '', '1f204354-428d-6d7b-8004-a9eb2a4c2c4b', '1f204354-4196-6ec2-8001-a5d2105b22ae', NULL, '{"v": 4, "id": "1f204354-428d-6d7b-8004-a9eb2a4c2c4b", "ts": "2026-12-30T09:42:02.521423+00:00", "versions_seen": {"chatbot": {"branch:to:chatbot": "00000000000000000000000000000005.0.9442171893590767"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000004.0.23206948781746384"}}, "channel_values": {"behind": false, "rejected": false}, "channel_versions": {"behind": "00000000000000000000000000000006.0.5810360951045253", "messages": "00000000000000000000000000000006.0.5810360951045253", "rejected": "00000000000000000000000000000006.0.5810360951045253", "__start__": "00000000000000000000000000000005.0.9442171893590767", "branch:to:chatbot": "00000000000000000000000000000006.0.5810360951045253"}, "updated_channels": ["behind", "messages", "rejected"]}', '{"step": 4, "source": "loop", "parents": {}}'),
	('slack:T0HOME:D00000007', '', '1f204354-438e-62c9-8001-cb4da4f131b7', NULL, NULL, '{"v": 4, "id": "1f204354-438e-62c9-8001-cb4da4f131b7", "ts": "2026-12-30T09:42:02.626443+00:00", "versions_seen": {"chatbot": {"branch:to:chatbot": "00000000000000000000000000000002.0.06798195338373814"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.7763269069894176"}}, "channel_values": {"behind": false, "rejected": false}, "channel_versions": {"behind": "00000000000000000000000000000003.0.9985855676058696", "messages": "00000000000000000000000000000003.0.9985855676058696", "rejected": "00000000000000000000000000000003.0.9985855676058696", "__start__": "00000000000000000000000000000002.0.06798195338373814", "branch:to:chatbot": "00000000000000000000000000000003.0.9985855676058696"}, "updated_channels": ["behind", "messages", "rejected"]}', '{"step": 1, "source": "loop", "parents": {}}'),
	('slack:T0HOME:C00000017', '', '1f204354-456d-6c42-8001-7042487bfe0c', NULL, NULL, '{"v": 4, "id": "1f204354-456d-6c42-8001-7042487bfe0c", "ts": "2026-12-30T09:42:02.822854+00:00", "versions_seen": {"chatbot": {"branch:to:chatbot": "00000000000000000000000000000002.0.027308580662976034"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.6040041652197677"}}, "channel_values": {"behind": false, "rejected": false}, "channel_versions": {"behind": "00000000000000000000000000000003.0.6829685679242326", "messages": "00000000000000000000000000000003.0.6829685679242326", "rejected": "00000000000000000000000000000003.0.6829685679242326", "__start__": "00000000000000000000000000000002.0.027308580662976034", "branch:to:chatbot": "00000000000000000000000000000003.0.6829685679242326"}, "updated_channels": ["behind", "messages", "rejected"]}', '{"step": 1, "source": "loop", "parents": {}}'),
	('discord:288230376151711744:1152921504606846993', '', '1f204354-47dc-6c33-8001-7aa6d4dcc7f3', NULL, NULL, '{"v": 4, "id": "1f204354-47dc-6c33-8001-7aa6d4dcc7f3", "ts": "2026-12-30T09:42:03.078028+00:00", "versions_seen": {"chatbot": {"branch:to:chatbot": "00000000000000000000000000000002.0.7504380597226398"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.7279363482867859"}}, "channel_values": {"behind": false, "rejected": false}, "channel_versions": {"behind": "00000000000000000000000000000003.0.9775328162340131", "messages": "00000000000000000000000000000003.0.9775328162340131", "rejected": "00000000000000000000000000000003.0.9775328162340131", "__start__": "00000000000000000000000000000002.0.7504380597226398", "branch:to:chatbot": "00000000000000000000000000000003.0.9775328162340131"}, "updated_channels": ["behind", "messages", "rejected"]}', '{"step": 1, "source": "loop", "parents": {}}'),
	('discord:288230376151711744:1152921504606847004', '', '1f204354-4ab1-64ce-8003-63a75117b1aa', NULL, NULL, '{"v": 4, "id": "1f204354-4ab1-64ce-8003-63a75117b1aa", "ts": "2026-12-30T09:42:03.374788+00:00", "versions_seen": {"tools": {"branch:to:tools": "00000000000000000000000000000003.0.5612019453764089"}, "chatbot": {"branch:to:chatbot": "00000000000000000000000000000004.0.2555323196340664"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.695408268740986"}}, "channel_values": {"behind": false, "rejected": false}, "channel_versions": {"behind": "00000000000000000000000000000005.0.08068126667043585", "messages": "00000000000000000000000000000005.0.08068126667043585", "rejected": "00000000000000000000000000000005.0.08068126667043585", "__start__": "00000000000000000000000000000002.0.454152824886099", "branch:to:tools": "00000000000000000000000000000004.0.2555323196340664", "branch:to:chatbot": "00000000000000000000000000000005.0.08068126667043585"}, "updated_channels": ["behind", "messages", "rejected"]}', '{"step": 3, "source": "loop", "parents": {}}'),
	('discord:288230376151711744:1152921504606846992', '', '1f204354-513a-6a8c-800a-388ced40d701', '1f204354-4ddf-695d-8007-5b19faf24df5', NULL, '{"v": 4, "id": "1f204354-513a-6a8c-800a-388ced40d701", "ts": "2026-12-30T09:42:04.060207+00:00", "versions_seen": {"chatbot": {"branch:to:chatbot": "00000000000000000000000000000011.0.07171918852553127"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000010.0.38640926331315806"}}, "channel_values": {"behind": true, "rejected": false}, "channel_versions": {"behind": "00000000000000000000000000000012.0.900130411109141", "messages": "00000000000000000000000000000012.0.900130411109141", "rejected": "00000000000000000000000000000012.0.900130411109141", "__start__": "00000000000000000000000000000011.0.07171918852553127", "branch:to:chatbot": "00000000000000000000000000000012.0.900130411109141"}, "updated_channels": ["behind", "messages", "rejected"]}', '{"step": 10, "source": "loop", "parents": {}}'),
	('slack:T0HOME:C00000016', '', '1f204354-453a-6a7d-8001-210b16572ef3', NULL, NULL, '{"v": 4, "id": "1f204354-453a-6a7d-8001-210b16572ef3", "ts": "2026-12-30T09:42:02.801950+00:00", "versions_seen": {"chatbot": {"branch:to:chatbot": "00000000000000000000000000000002.0.2576447837034883"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.10643093395791936"}}, "channel_values": {"behind": false, "rejected": false}, "channel_versions": {"behind": "00000000000000000000000000000003.0.47275662269865637", "messages": "00000000000000000000000000000003.0.47275662269865637", "rejected": "00000000000000000000000000000003.0.47275662269865637", "__start__": "00000000000000000000000000000002.0.2576447837034883", "branch:to:chatbot": "00000000000000000000000000000003.0.47275662269865637"}, "updated_channels": ["behind", "messages", "rejected"]}', '{"step": 1, "source": "loop", "parents": {}}'),
	('slack:T0HOME:C00000017', '', '1f204354-46b7-6a83-8004-e16314d3be06', '1f204354-456d-6c42-8001-7042487bfe0c', NULL, '{"v": 4, "id": "1f204354-46b7-6a83-8004-e16314d3be06", "ts": "2026-12-30T09:42:02.957972+00:00", "versions_seen": {"chatbot": {"branch:to:chatbot": "00000000000000000000000000000005.0.7366813129768307"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000004.0.19609091245407684"}}, "channel_values": {"behind": false, "rejected": false}, "channel_versions": {"behind": "00000000000000000000000000000006.0.9582616753519296", "messages": "00000000000000000000000000000006.0.9582616753519296", "rejected": "00000000000000000000000000000006.0.9582616753519296", "__start__": "00000000000000000000000000000005.0.7366813129768307", "branch:to:chatbot": "00000000000000000000000000000006.0.9582616753519296"}, "updated_channels": ["behind", "messages", "rejected"]}', '{"step": 4, "source": "loop", "parents": {}}'),
	('slack:T0HOME:C00000012', '', '1f204354-4953-6583-8003-41c870f6d211', NULL, NULL, '{"v": 4, "id": "1f204354-4953-6583-8003-41c870f6d211", "ts": "2026-12-30T09:42:03.231446+00:00", "versions_seen": {"tools": {"branch:to:tools": "00000000000000000000000000000003.0.20899989798993535"}, "chatbot": {"branch:to:chatbot": "00000000000000000000000000000004.0.8896931327873603"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000001.0.1365658166217497"}}, "channel_values": {"behind": false, "rejected": false}, "channel_versions": {"behind": "00000000000000000000000000000005.0.6468213199908144", "messages": "00000000000000000000000000000005.0.6468213199908144", "rejected": "00000000000000000000000000000005.0.6468213199908144", "__start__": "00000000000000000000000000000002.0.6645518306721651", "branch:to:tools": "00000000000000000000000000000004.0.8896931327873603", "branch:to:chatbot": "00000000000000000000000000000005.0.6468213199908144"}, "updated_channels": ["behind", "messages", "rejected"]}', '{"step": 3, "source": "loop", "parents": {}}'),
	('discord:288230376151711744:1152921504606846992', '', '1f204354-4ddf-695d-8007-5b19faf24df5', '1f204354-4cfd-6f44-8004-effedcec1422', NULL, '{"v": 4, "id": "1f204354-4ddf-695d-8007-5b19faf24df5", "ts": "2026-12-30T09:42:03.708336+00:00", "versions_seen": {"chatbot": {"branch:to:chatbot": "00000000000000000000000000000008.0.6955295102492618"}, "__input__": {}, "__start__": {"__start__": "00000000000000000000000000000007.0.473582332952002"}}, "channel_values": {"behind": false, "rejected": false}, "channel_versions": {"behind": "00000000000000000000000000000009.0.0838746840235286", "messages": "00000000000000000000000000000009.0.0838746840235286", "rejected": "00000000000000000000000000000009.0.0838746840235286", "__start__": "00000000000000000000000000000008.0.6955295102492618", "branch:to:chatbot": "00000000000000000000000000000009.0.0838746840235286"}, "updated_channels": ["behind", "messages", "rejected"]}', '{"step": 7, "source": "loop", "parents": {}}');

INSERT INTO public.documents VALUES
	(1, 'handbook', 'staff.md', '87:1798623714264260913:1798623714264260913', 'b8e4c439a3f917c9def81b6b525d58dc5aae8856039beebe624d026a6ca4426b', NULL);

INSERT INTO public.history VALUES
	(1, 'discord:288230376151711744:1152921504606846984', 'discord:288230376151711744:1152921504606846984', '1587767681853947904', '1587767681853947904', NULL, 'question', 'discord:1152921504606846978', 'Ann', 'I planted leeks. blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah', 1798623714.651, NULL, NULL),
	(2, 'discord:288230376151711744:1152921504606846984', 'discord:288230376151711744:1152921504606846984', 'answer:1587767681853947904', '1587767682285961216', '1587767681853947904', 'answer', 'discord:1152921504606846978', 'Assistant', 'Noted.', 1798623714.7478871, NULL, '{"why": {"model": "loopback", "input_tokens": 1152, "output_tokens": 1}}'),
	(3, 'discord:288230376151711744:1152921504606846984', 'discord:288230376151711744:1152921504606846984', '1587767682357264384', '1587767682357264384', NULL, 'question', 'discord:1152921504606846978', 'Ann', 'I planted beans. blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah', 1798623714.771, NULL, NULL),
	(4, 'discord:288230376151711744:1152921504606846984', 'discord:288230376151711744:1152921504606846984', 'answer:1587767682357264384', '1587767682533425152', '1587767682357264384', 'answer', 'discord:1152921504606846978', 'Assistant', 'Noted.', 1798623714.810328, NULL, '{"why": {"model": "loopback", "input_tokens": 1265, "output_tokens": 1}}'),
	(5, 'discord:288230376151711744:1152921504606846984', 'discord:288230376151711744:1152921504606846984', '1587767682629894144', '1587767682629894144', NULL, 'question', 'discord:1152921504606846978', 'Ann', 'I planted plums. blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah', 1798623714.836, NULL, NULL),
	(6, 'discord:288230376151711744:1152921504606846984', 'discord:288230376151711744:1152921504606846984', 'answer:1587767682629894144', '1587767683040935936', '1587767682629894144', 'answer', 'discord:1152921504606846978', 'Assistant', 'Noted.', 1798623714.9169173, NULL, '{"why": {"model": "loopback", "input_tokens": 1378, "output_tokens": 1}}'),
	(7, 'discord:288230376151711744:1152921504606846984', 'discord:288230376151711744:1152921504606846984', '1587767683112239104', '1587767683112239104', NULL, 'question', 'discord:1152921504606846978', 'Ann', 'I planted quinces. blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah', 1798623714.951, NULL, NULL),
	(8, 'discord:288230376151711744:1152921504606846984', 'discord:288230376151711744:1152921504606846984', 'answer:1587767683112239104', '1587767683401646080', '1587767683112239104', 'answer', 'discord:1152921504606846978', 'Assistant', 'Noted.', 1798623715.0147562, NULL, '{"why": {"model": "loopback", "input_tokens": 1511, "output_tokens": 1, "excerpts": [[3, 1, 2, 4]]}}'),
	(9, 'discord:288230376151711744:1152921504606846997', 'discord:288230376151711744:1152921504606846997', 'archived:1175559392460800000', '1175559392460800000', NULL, 'archived', 'discord:1152921504606846995', 'Eve', 'Buy my magnets today', 1700345600, NULL, NULL),
	(11, 'slack:T0HOME:C00000022', 'slack:T0HOME:C00000022', 'archived:1700345600.000000', '1700345600.000000', NULL, 'archived', 'slack:T0HOME:U00000020', 'Eve', 'Buy my magnets today', 1700345600, NULL, NULL),
	(14, 'discord:288230376151711744:1152921504606846997', 'discord:288230376151711744:1152921504606846997', 'archived:1174109840998400000', '1174109840998400000', NULL, 'archived', 'discord:1152921504606846978', 'Ann', 'The microscope is in the cupboard', 1700000000, NULL, NULL),
	(16, 'slack:T0HOME:C00000022', 'slack:T0HOME:C00000022', 'archived:1700000000.000000', '1700000000.000000', NULL, 'archived', 'slack:T0HOME:U00000003', 'Ann', 'The microscope is in the cupboard', 1700000000, NULL, NULL),
	(17, 'discord:288230376151711744:1174472228864000000', 'discord:288230376151711744:1152921504606846997', 'archived:1174834616729600000', '1174834616729600000', NULL, 'archived', 'discord:1152921504606846978', 'Ann', 'Ask the treasurer first', 1700172800, NULL, NULL),
	(13, 'discord:288230376151711744:1174472228864000000', 'discord:288230376151711744:1152921504606846997', 'archived:1174472228864000000', '1174472228864000000', NULL, 'archived', 'discord:1152921504606846979', 'Bob', 'The pricing is our worry', 1700086400, NULL, NULL),
	(18, 'slack:T0HOME:C00000022:1700086400.000000', 'slack:T0HOME:C00000022', 'archived:1700172800.000000', '1700172800.000000', NULL, 'archived', 'slack:T0HOME:U00000003', 'Ann', 'Ask the treasurer first', 1700172800, NULL, NULL),
	(15, 'slack:T0HOME:C00000022:1700086400.000000', 'slack:T0HOME:C00000022', 'archived:1700086400.000000', '1700086400.000000', NULL, 'archived', 'slack:T0HOME:U00000004', 'Bob', 'The pricing is our worry', 1700086400, NULL, NULL),
	(19, 'slack:T0HOME:C00000009', 'slack:T0HOME:C00000009', '1798623715.463138', '1798623715.463138', NULL, 'question', 'slack:T0HOME:U00000003', 'Ann', 'I planted leeks. blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah', 1798623715.463138, NULL, NULL),
	(20, 'slack:T0HOME:C00000009', 'slack:T0HOME:C00000009', 'answer:1798623715.463138', '1798623715.532057', '1798623715.463138', 'answer', 'slack:T0HOME:U00000003', 'Assistant', 'Noted.', 1798623715.526753, NULL, '{"why": {"model": "loopback", "input_tokens": 1152, "output_tokens": 1}}'),
	(21, 'knowledge:handbook:1.1', 'knowledge:handbook', '0', 'document:1', NULL, 'document', NULL, 'staff.md › Holidays', 'Everyone has thirty days of holidays.', 0, NULL, '{"link": null}'),
	(22, 'knowledge:handbook:1.2', 'knowledge:handbook', '1', 'document:1', NULL, 'document', NULL, 'staff.md › Parking', 'Bicycles go in the yard.', 0, NULL, '{"link": null}'),
	(23, 'slack:T0HOME:C00000009', 'slack:T0HOME:C00000009', '1798623715.547923', '1798623715.547923', NULL, 'question', 'slack:T0HOME:U00000003', 'Ann', 'I planted beans. blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah', 1798623715.547923, NULL, NULL),
	(24, 'slack:T0HOME:C00000009', 'slack:T0HOME:C00000009', 'answer:1798623715.547923', '1798623715.771611', '1798623715.547923', 'answer', 'slack:T0HOME:U00000003', 'Assistant', 'Noted.', 1798623715.7603917, NULL, '{"why": {"model": "loopback", "input_tokens": 1265, "output_tokens": 1}}'),
	(37, 'discord:288230376151711744:1152921504606846987', 'discord:288230376151711744:1152921504606846987', '1587767696710172672', '1587767696710172672', NULL, 'question', 'discord:1152921504606846978', 'Ann', 'Remind me', 1798623718.193, NULL, NULL),
	(38, 'discord:288230376151711744:1152921504606846987', 'discord:288230376151711744:1152921504606846987', 'answer:1587767696710172672', '1587767697242849280', '1587767696710172672', 'answer', 'discord:1152921504606846978', 'Assistant', 'Will do.', 1798623718.3155317, NULL, '{"why": {"model": "loopback", "input_tokens": 2295, "output_tokens": 3, "tools": ["set_reminder"], "facts": [[5, 1798623715.42], [4, 1798623715.335], [1, 1798623715.086]]}}'),
	(43, 'discord:288230376151711744:1152921504606846986', 'discord:288230376151711744:1152921504606846986', '1587767698832490496', '1587767698832490496', NULL, 'question', 'discord:1152921504606846978', 'Ann', 'Order some flowers', 1798623718.699, NULL, NULL),
	(44, 'discord:288230376151711744:1152921504606846986', 'discord:288230376151711744:1152921504606846986', 'answer:1587767698832490496', '1587767699176423424', '1587767698832490496', 'answer', 'discord:1152921504606846978', 'Assistant', 'May I run `order` with these arguments?
```json
{
  "flowers": "tulips"
}
```
Send me `!approve 1` or `!deny 1` within 15 minutes.', 1798623718.7727222, NULL, '{"why": {"model": "loopback", "input_tokens": 1103, "output_tokens": 1, "facts": [[5, 1798623715.42], [4, 1798623715.335], [1, 1798623715.086]]}}'),
	(66, 'discord:288230376151711744:1152921504606846998', 'discord:288230376151711744:1152921504606846998', 'archived:1178820883251200000', '1178820883251200000', NULL, 'archived', 'discord:1152921504606846979', 'Bob', 'Harvest 6 was good', 1701123200, NULL, NULL),
	(78, 'slack:T0HOME:C00000016', 'slack:T0HOME:C00000016', '1798623722.655458', '1798623722.655458', NULL, 'question', 'slack:T0HOME:U00000004', 'Bob', 'The film is on Monday', 1798623722.655458, NULL, NULL),
	(79, 'slack:T0HOME:C00000016', 'slack:T0HOME:C00000016', 'answer:1798623722.655458', '1798623722.838239', '1798623722.655458', 'answer', 'slack:T0HOME:U00000004', 'Assistant', 'Noted.', 1798623722.8178642, NULL, '{"why": {"model": "loopback", "input_tokens": 1091, "output_tokens": 1, "facts": [[1, 1798623721.556132]]}}'),
	(83, 'slack:T0HOME:C00000017', 'slack:T0HOME:C00000017', 'answer:1798623722.890983', '1798623722.965693', '1798623722.890983', 'answer', 'slack:T0HOME:U00000004', 'Assistant', 'Noted.', 1798623722.9620786, NULL, '{"why": {"model": "loopback", "input_tokens": 1117, "output_tokens": 1, "facts": [[1, 1798623721.556132]]}}'),
	(90, 'discord:288230376151711744:1152921504606846992', 'discord:288230376151711744:1152921504606846992', '1587767719040647168', '1587767719040647168', NULL, 'question', 'discord:1152921504606846979', 'Bob', 'I planted leeks. blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah', 1798623723.517, NULL, NULL),
	(91, 'discord:288230376151711744:1152921504606846992', 'discord:288230376151711744:1152921504606846992', 'answer:1587767719040647168', '1587767719237779456', '1587767719040647168', 'answer', 'discord:1152921504606846979', 'Assistant', 'Noted.', 1798623723.5608556, NULL, '{"why": {"model": "loopback", "input_tokens": 1177, "output_tokens": 1, "facts": [[1, 1798623721.006]]}}'),
	(25, 'slack:T0HOME:C00000009', 'slack:T0HOME:C00000009', '1798623715.794725', '1798623715.794725', NULL, 'question', 'slack:T0HOME:U00000003', 'Ann', 'I planted plums. blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah', 1798623715.794725, NULL, NULL),
	(26, 'slack:T0HOME:C00000009', 'slack:T0HOME:C00000009', 'answer:1798623715.794725', '1798623715.885591', '1798623715.794725', 'answer', 'slack:T0HOME:U00000003', 'Assistant', 'Noted.', 1798623715.880682, NULL, '{"why": {"model": "loopback", "input_tokens": 1378, "output_tokens": 1}}'),
	(27, 'slack:T0HOME:C00000009', 'slack:T0HOME:C00000009', '1798623715.912317', '1798623715.912317', NULL, 'question', 'slack:T0HOME:U00000003', 'Ann', 'I planted quinces. blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah', 1798623715.912317, NULL, NULL),
	(28, 'slack:T0HOME:C00000009', 'slack:T0HOME:C00000009', 'answer:1798623715.912317', '1798623716.002271', '1798623715.912317', 'answer', 'slack:T0HOME:U00000003', 'Assistant', 'Noted.', 1798623715.9941955, NULL, '{"why": {"model": "loopback", "input_tokens": 1511, "output_tokens": 1, "excerpts": [[23, 19, 20, 24]]}}'),
	(29, 'terminal:garden', 'terminal:garden', '1798623717308272928-369950b2', '1798623717308272928-369950b2', NULL, 'question', 'terminal:Ann', 'Ann', 'I planted leeks. blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah', 1798623717.3082721, NULL, NULL),
	(30, 'terminal:garden', 'terminal:garden', 'answer:1798623717308272928-369950b2', 'reply-terminal:garden/1798623717308272928-369950b2', '1798623717308272928-369950b2', 'answer', 'terminal:Ann', 'Assistant', 'Noted.', 1798623717.6122417, NULL, '{"why": {"model": "loopback", "input_tokens": 1152, "output_tokens": 1}}'),
	(31, 'terminal:garden', 'terminal:garden', '1798623717711410704-2dbdbfe8', '1798623717711410704-2dbdbfe8', NULL, 'question', 'terminal:Ann', 'Ann', 'I planted beans. blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah', 1798623717.7114098, NULL, NULL),
	(32, 'terminal:garden', 'terminal:garden', 'answer:1798623717711410704-2dbdbfe8', 'reply-terminal:garden/1798623717711410704-2dbdbfe8', '1798623717711410704-2dbdbfe8', 'answer', 'terminal:Ann', 'Assistant', 'Noted.', 1798623717.780447, NULL, '{"why": {"model": "loopback", "input_tokens": 1265, "output_tokens": 1}}'),
	(33, 'terminal:garden', 'terminal:garden', '1798623717809674983-7eaa26e4', '1798623717809674983-7eaa26e4', NULL, 'question', 'terminal:Ann', 'Ann', 'I planted plums. blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah', 1798623717.8096743, NULL, NULL),
	(34, 'terminal:garden', 'terminal:garden', 'answer:1798623717809674983-7eaa26e4', 'reply-terminal:garden/1798623717809674983-7eaa26e4', '1798623717809674983-7eaa26e4', 'answer', 'terminal:Ann', 'Assistant', 'Noted.', 1798623717.8778374, NULL, '{"why": {"model": "loopback", "input_tokens": 1378, "output_tokens": 1}}'),
	(35, 'terminal:garden', 'terminal:garden', '1798623717909090109-35efe574', '1798623717909090109-35efe574', NULL, 'question', 'terminal:Ann', 'Ann', 'I planted quinces. blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah', 1798623717.9090889, NULL, NULL),
	(36, 'terminal:garden', 'terminal:garden', 'answer:1798623717909090109-35efe574', 'reply-terminal:garden/1798623717909090109-35efe574', '1798623717909090109-35efe574', 'answer', 'terminal:Ann', 'Assistant', 'Noted.', 1798623717.9988756, NULL, '{"why": {"model": "loopback", "input_tokens": 1511, "output_tokens": 1, "excerpts": [[31, 29, 30, 32]]}}'),
	(54, 'discord:288230376151711744:1152921504606847000', 'discord:288230376151711744:1152921504606847000', 'archived:1176284168192000000', '1176284168192000000', NULL, 'archived', 'discord:1152921504606846979', 'Bob', 'The claret is behind the boiler', 1700518400, NULL, NULL),
	(55, 'slack:T0HOME:C00000025', 'slack:T0HOME:C00000025', 'archived:1700518400.000000', '1700518400.000000', NULL, 'archived', 'slack:T0HOME:U00000004', 'Bob', 'The claret is behind the boiler', 1700518400, NULL, NULL),
	(64, 'slack:T0HOME:C00000026', 'slack:T0HOME:C00000026', '1798623721.588602', '1798623721.588602', NULL, 'question', 'slack:T0HOME:U00000004', 'Bob', 'Where is the microscope?', 1798623721.588602, NULL, NULL),
	(65, 'slack:T0HOME:C00000026', 'slack:T0HOME:C00000026', 'answer:1798623721.588602', '1798623721.687382', '1798623721.588602', 'answer', 'slack:T0HOME:U00000004', 'Assistant', 'Try the second shelf [1].', 1798623721.682601, NULL, '{"why": {"model": "loopback", "input_tokens": 1146, "output_tokens": 5, "facts": [[1, 1798623721.556132]], "excerpts": [[16]]}}'),
	(71, 'slack:T0HOME:C00000023', 'slack:T0HOME:C00000023', 'archived:1701123200.000000', '1701123200.000000', NULL, 'archived', 'slack:T0HOME:U00000004', 'Bob', 'Harvest 6 was good', 1701123200, NULL, NULL),
	(72, 'slack:T0HOME:C00000015', 'slack:T0HOME:C00000015', '1798623722.352686', '1798623722.352686', NULL, 'question', 'slack:T0HOME:U00000005', 'Cat', 'I play the Sicilian', 1798623722.352686, NULL, NULL),
	(73, 'slack:T0HOME:C00000015', 'slack:T0HOME:C00000015', 'answer:1798623722.352686', '1798623722.434938', '1798623722.352686', 'answer', 'slack:T0HOME:U00000005', 'Assistant', 'Noted.', 1798623722.427466, NULL, '{"why": {"model": "loopback", "input_tokens": 1065, "output_tokens": 1}}'),
	(76, 'slack:T0HOME:D00000007', 'slack:T0HOME:D00000007', '1798623722.555022', '1798623722.555022', NULL, 'question', 'slack:T0HOME:U00000005', 'Cat', 'My rating is 1400', 1798623722.555022, NULL, NULL),
	(77, 'slack:T0HOME:D00000007', 'slack:T0HOME:D00000007', 'answer:1798623722.555022', '1798623722.642693', '1798623722.555022', 'answer', 'slack:T0HOME:U00000005', 'Assistant', 'Noted.', 1798623722.6365411, NULL, '{"why": {"model": "loopback", "input_tokens": 1047, "output_tokens": 1}}'),
	(80, 'slack:T0HOME:C00000017', 'slack:T0HOME:C00000017', '1798623722.677953', '1798623722.677953', NULL, 'question', 'slack:T0HOME:U00000004', 'Bob', 'The bridge is closed', 1798623722.677953, NULL, NULL),
	(82, 'slack:T0HOME:C00000017', 'slack:T0HOME:C00000017', '1798623722.890983', '1798623722.890983', NULL, 'question', 'slack:T0HOME:U00000004', 'Bob', 'The ferry is running', 1798623722.890983, NULL, NULL),
	(86, 'slack:T0HOME:C00000012', 'slack:T0HOME:C00000012', '1798623723.120044', '1798623723.120044', NULL, 'question', 'slack:T0HOME:U00000004', 'Bob', 'Remind me', 1798623723.120044, NULL, NULL),
	(39, 'discord:288230376151711744:1152921504606846987', 'discord:288230376151711744:1152921504606846987', '1587767697439981568', '1587767697439981568', NULL, 'question', 'discord:1152921504606846978', 'Ann', 'Remind me', 1798623718.367, NULL, NULL),
	(40, 'discord:288230376151711744:1152921504606846987', 'discord:288230376151711744:1152921504606846987', 'answer:1587767697439981568', '1587767698203344896', '1587767697439981568', 'answer', 'discord:1152921504606846978', 'Assistant', 'Will do.', 1798623718.5366275, NULL, '{"why": {"model": "loopback", "input_tokens": 2350, "output_tokens": 3, "tools": ["set_reminder"], "facts": [[5, 1798623715.42], [4, 1798623715.335], [1, 1798623715.086]]}}'),
	(41, 'discord:288230376151711744:1152921504606846987', 'discord:288230376151711744:1152921504606846987', '1587767698308202496', '1587767698308202496', NULL, 'question', 'discord:1152921504606846978', 'Ann', 'Remind me', 1798623718.574, NULL, NULL),
	(42, 'discord:288230376151711744:1152921504606846987', 'discord:288230376151711744:1152921504606846987', 'answer:1587767698308202496', '1587767698765381632', '1587767698308202496', 'answer', 'discord:1152921504606846978', 'Assistant', 'Will do.', 1798623718.6774683, NULL, '{"why": {"model": "loopback", "input_tokens": 2393, "output_tokens": 3, "tools": ["set_reminder"], "facts": [[5, 1798623715.42], [4, 1798623715.335], [1, 1798623715.086]]}}'),
	(45, 'slack:T0HOME:C00000018', 'slack:T0HOME:C00000018', '1798623718.815849', '1798623718.815849', NULL, 'question', 'slack:T0HOME:U00000003', 'Ann', 'The key is under the gnome', 1798623718.815849, 1798623718.9496973, NULL),
	(46, 'slack:T0HOME:C00000018', 'slack:T0HOME:C00000018', 'answer:1798623718.815849', '1798623718.886364', '1798623718.815849', 'answer', 'slack:T0HOME:U00000003', 'Assistant', 'Noted.', 1798623718.8824384, 1798623718.9496973, '{"why": {"model": "loopback", "input_tokens": 1105, "output_tokens": 1, "facts": [[5, 1798623716.471618], [4, 1798623716.411618], [1, 1798623716.063229]]}}'),
	(51, 'discord:288230376151711744:1152921504606846988', 'discord:288230376151711744:1152921504606846988', 'answer:1587767701688811520', '1587767701953052672', '1587767701688811520', 'answer', 'discord:1152921504606846979', 'Assistant', 'Noted.', 1798623719.440046, NULL, '{"why": {"model": "loopback", "input_tokens": 1089, "output_tokens": 1}}'),
	(69, 'slack:T0HOME:C00000028', 'slack:T0HOME:C00000028', '1798623721.887754', '1798623721.887754', NULL, 'question', 'slack:T0HOME:U00000003', 'Ann', 'Do this later', 1798623721.887754, NULL, NULL),
	(70, 'slack:T0HOME:C00000028', 'slack:T0HOME:C00000028', 'answer:1798623721.887754', '1798623721.994423', '1798623721.887754', 'answer', 'slack:T0HOME:U00000003', 'Assistant', 'Will do.', 1798623721.9841456, NULL, '{"why": {"model": "loopback", "input_tokens": 2311, "output_tokens": 3, "tools": ["set_task"], "facts": [[5, 1798623716.471618], [4, 1798623716.411618], [1, 1798623716.063229]]}}'),
	(74, 'slack:T0HOME:C00000015', 'slack:T0HOME:C00000015', '1798623722.449845', '1798623722.449845', NULL, 'question', 'slack:T0HOME:U00000004', 'Bob', 'I play the French', 1798623722.449845, NULL, NULL),
	(75, 'slack:T0HOME:C00000015', 'slack:T0HOME:C00000015', 'answer:1798623722.449845', '1798623722.537218', '1798623722.449845', 'answer', 'slack:T0HOME:U00000004', 'Assistant', 'Noted.', 1798623722.5298967, NULL, '{"why": {"model": "loopback", "input_tokens": 1116, "output_tokens": 1, "facts": [[1, 1798623721.556132]]}}'),
	(81, 'slack:T0HOME:C00000017', 'slack:T0HOME:C00000017', 'answer:1798623722.677953', '1798623722.848584', '1798623722.677953', 'answer', 'slack:T0HOME:U00000004', 'Assistant', 'Noted.', 1798623722.833038, NULL, '{"why": {"model": "loopback", "input_tokens": 1090, "output_tokens": 1, "facts": [[1, 1798623721.556132]]}}'),
	(88, 'discord:288230376151711744:1152921504606847004', 'discord:288230376151711744:1152921504606847004', '1587767718155649024', '1587767718155649024', NULL, 'question', 'discord:1152921504606846979', 'Bob', 'Do this later', 1798623723.306, NULL, NULL),
	(89, 'discord:288230376151711744:1152921504606847004', 'discord:288230376151711744:1152921504606847004', 'answer:1587767718155649024', '1587767718541524992', '1587767718155649024', 'answer', 'discord:1152921504606846979', 'Assistant', 'Will do.', 1798623723.3824806, NULL, '{"why": {"model": "loopback", "input_tokens": 2268, "output_tokens": 3, "tools": ["set_task"], "facts": [[1, 1798623721.006]]}}'),
	(94, 'discord:288230376151711744:1152921504606846992', 'discord:288230376151711744:1152921504606846992', '1587767719594295296', '1587767719594295296', NULL, 'question', 'discord:1152921504606846979', 'Bob', 'I planted plums. blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah', 1798623723.649, NULL, NULL),
	(95, 'discord:288230376151711744:1152921504606846992', 'discord:288230376151711744:1152921504606846992', 'answer:1587767719594295296', '1587767719896285184', '1587767719594295296', 'answer', 'discord:1152921504606846979', 'Assistant', 'Noted.', 1798623723.716254, NULL, '{"why": {"model": "loopback", "input_tokens": 1403, "output_tokens": 1, "facts": [[1, 1798623721.006]]}}'),
	(47, 'discord:288230376151711744:1152921504606846988', 'discord:288230376151711744:1152921504606846988', '1587767700162084864', '1587767700162084864', NULL, 'question', 'discord:1152921504606846979', 'Bob', 'Hello', 1798623719.016, NULL, NULL),
	(48, 'discord:288230376151711744:1152921504606846988', 'discord:288230376151711744:1152921504606846988', 'answer:1587767700162084864', '1587767700405354496', '1587767700162084864', 'answer', 'discord:1152921504606846979', 'Assistant', 'Noted.', 1798623719.062811, NULL, '{"why": {"model": "loopback", "input_tokens": 1062, "output_tokens": 1}}'),
	(49, 'discord:288230376151711744:1152921504606846988', 'discord:288230376151711744:1152921504606846988', 'atlas', 'atlas', NULL, 'imported', NULL, 'Zoe', 'The atlas is on the top shelf', 1588323600, NULL, '{"id": "atlas", "time": "2020-05-01T09:00:00Z"}'),
	(52, 'discord:288230376151711744:1152921504606846989', 'discord:288230376151711744:1152921504606846989', '1587767702422814720', '1587767702422814720', NULL, 'question', 'discord:1152921504606846979', 'Bob', 'Write a long poem', 1798623719.555, NULL, NULL),
	(53, 'discord:288230376151711744:1152921504606846989', 'discord:288230376151711744:1152921504606846989', 'answer:1587767702422814720', '1587767702724804608', '1587767702422814720', 'answer', 'discord:1152921504606846979', 'Assistant', 'An ode. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la. Tra-la-la.', 1798623719.6204567, NULL, '{"why": {"model": "loopback", "input_tokens": 1064, "output_tokens": 192}}'),
	(58, 'discord:288230376151711744:1152921504606847001', 'discord:288230376151711744:1152921504606847001', '1587767708689104896', '1587767708689104896', NULL, 'question', 'discord:1152921504606846979', 'Bob', 'Where is the microscope?', 1798623721.049, NULL, NULL),
	(59, 'discord:288230376151711744:1152921504606847001', 'discord:288230376151711744:1152921504606847001', 'answer:1587767708689104896', '1587767709142089728', '1587767708689104896', 'answer', 'discord:1152921504606846979', 'Assistant', 'Try the second shelf [1].', 1798623721.145668, NULL, '{"why": {"model": "loopback", "input_tokens": 1146, "output_tokens": 5, "facts": [[1, 1798623721.006]], "excerpts": [[14]]}}'),
	(60, 'discord:288230376151711744:1152921504606847002', 'discord:288230376151711744:1152921504606847002', '1587767709322444800', '1587767709322444800', NULL, 'question', 'discord:1152921504606846979', 'Bob', 'How long are the holidays?', 1798623721.2, NULL, NULL),
	(61, 'discord:288230376151711744:1152921504606847002', 'discord:288230376151711744:1152921504606847002', 'answer:1587767709322444800', '1587767709913841664', '1587767709322444800', 'answer', 'discord:1152921504606846979', 'Assistant', 'A month and a half [1].', 1798623721.3358712, NULL, '{"why": {"model": "loopback", "input_tokens": 1149, "output_tokens": 6, "facts": [[1, 1798623721.006]], "excerpts": [[21]]}}'),
	(62, 'discord:288230376151711744:1152921504606847003', 'discord:288230376151711744:1152921504606847003', '1587767710085808128', '1587767710085808128', NULL, 'question', 'discord:1152921504606846978', 'Ann', 'Do this later', 1798623721.382, NULL, NULL),
	(63, 'discord:288230376151711744:1152921504606847003', 'discord:288230376151711744:1152921504606847003', 'answer:1587767710085808128', '1587767710589124608', '1587767710085808128', 'answer', 'discord:1152921504606846978', 'Assistant', 'Will do.', 1798623721.4970264, NULL, '{"why": {"model": "loopback", "input_tokens": 2311, "output_tokens": 3, "tools": ["set_task"], "facts": [[5, 1798623715.42], [4, 1798623715.335], [1, 1798623715.086]]}}'),
	(67, 'slack:T0HOME:C00000027', 'slack:T0HOME:C00000027', '1798623721.721184', '1798623721.721184', NULL, 'question', 'slack:T0HOME:U00000004', 'Bob', 'How long are the holidays?', 1798623721.721184, NULL, NULL),
	(68, 'slack:T0HOME:C00000027', 'slack:T0HOME:C00000027', 'answer:1798623721.721184', '1798623721.849082', '1798623721.721184', 'answer', 'slack:T0HOME:U00000004', 'Assistant', 'A month and a half [1].', 1798623721.8360345, NULL, '{"why": {"model": "loopback", "input_tokens": 1149, "output_tokens": 6, "facts": [[1, 1798623721.556132]], "excerpts": [[21]]}}'),
	(84, 'discord:288230376151711744:1152921504606846993', 'discord:288230376151711744:1152921504606846993', '1587767716842831872', '1587767716842831872', NULL, 'question', 'discord:1152921504606846979', 'Bob', 'The trunk is full of maps', 1798623722.993, NULL, NULL),
	(85, 'discord:288230376151711744:1152921504606846993', 'discord:288230376151711744:1152921504606846993', 'answer:1587767716842831872', '1587767717287428096', '1587767716842831872', 'answer', 'discord:1152921504606846979', 'Assistant', 'Noted.', 1798623723.0915537, NULL, '{"why": {"model": "loopback", "input_tokens": 1092, "output_tokens": 1, "facts": [[1, 1798623721.006]]}}'),
	(92, 'discord:288230376151711744:1152921504606846992', 'discord:288230376151711744:1152921504606846992', '1587767719275528192', '1587767719275528192', NULL, 'question', 'discord:1152921504606846979', 'Bob', 'I planted beans. blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah', 1798623723.573, NULL, NULL),
	(93, 'discord:288230376151711744:1152921504606846992', 'discord:288230376151711744:1152921504606846992', 'answer:1587767719275528192', '1587767719497826304', '1587767719275528192', 'answer', 'discord:1152921504606846979', 'Assistant', 'Noted.', 1798623723.6212702, NULL, '{"why": {"model": "loopback", "input_tokens": 1290, "output_tokens": 1, "facts": [[1, 1798623721.006]]}}'),
	(96, 'discord:288230376151711744:1152921504606846992', 'discord:288230376151711744:1152921504606846992', '1587767720693202944', '1587767720693202944', NULL, 'question', 'discord:1152921504606846979', 'Bob', 'I planted quinces. blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah blah', 1798623723.911, NULL, NULL),
	(97, 'discord:288230376151711744:1152921504606846992', 'discord:288230376151711744:1152921504606846992', 'answer:1587767720693202944', '1587767721523675136', '1587767720693202944', 'answer', 'discord:1152921504606846979', 'Assistant', 'Noted.', 1798623724.0797045, NULL, '{"why": {"model": "loopback", "input_tokens": 1536, "output_tokens": 1, "facts": [[1, 1798623721.006]], "excerpts": [[92, 90, 91, 93]]}}'),
	(87, 'slack:T0HOME:C00000012', 'slack:T0HOME:C00000012', 'answer:1798623723.120044', '1798623723.264813', '1798623723.120044', 'answer', 'slack:T0HOME:U00000004', 'Assistant', 'Will do.', 1798623723.2522585, NULL, '{"why": {"model": "loopback", "input_tokens": 2266, "output_tokens": 3, "tools": ["set_reminder"], "facts": [[1, 1798623721.556132]]}}');

INSERT INTO public.inbox VALUES
	(89, 'purge:discord:288230376151711744:1152921504606847000', 0, 'Purge', '{"thread_id":"discord:288230376151711744:1152921504606847000"}', NULL, NULL, NULL, 1798623738.8108568, 0, 0, 0, 0, NULL, NULL, 0),
	(91, 'purge:slack:T0HOME:C00000025', 0, 'Purge', '{"thread_id":"slack:T0HOME:C00000025"}', NULL, NULL, NULL, 1798623738.884525, 0, 0, 0, 0, NULL, NULL, 0),
	(94, 'slack:T0HOME:C00000015', 0, 'Erase', '{"person":"slack:T0HOME:U00000005"}', NULL, NULL, NULL, 0, 0, 0, 0, 0, NULL, NULL, 0),
	(95, 'slack:T0HOME:D00000007', 0, 'Erase', '{"person":"slack:T0HOME:U00000005"}', NULL, NULL, NULL, 0, 0, 0, 0, 0, NULL, NULL, 0),
	(96, 'erasure:slack:T0HOME:U00000005', 0, 'FinishErasure', '{"person":"slack:T0HOME:U00000005","before":1798623723.911794,"address":{"thread_id":"slack:T0HOME:D00000007","time":1798623723.911794,"message_id":"1798623723.911794","home":null,"token":null,"public":true,"ping":null,"clicked":null},"key":"slack:T0HOME:D00000007/1798623723.911794"}', NULL, 'slack', NULL, 1798623739.0438783, 0, 0, 0, 0, NULL, NULL, 0),
	(97, 'discord:288230376151711744:1152921504606846992', 0, 'Summary', '{"text":"Bob has an allotment.","after":0,"upto":93,"epoch":0,"payer":"discord:1152921504606846979"}', NULL, NULL, NULL, 1798623739.1901364, 0, 0, 0, 0, NULL, NULL, 0),
	(98, 'upkeep', 0, 'Upkeep', '{"now":1798623724.3839142}', NULL, NULL, NULL, 1798623739.3874314, 0, 0, 0, 0, NULL, NULL, 0),
	(99, 'slack:T0HOME:C00000017', 0, 'Expire', '{"before":1798623722.890934}', NULL, NULL, NULL, 1798623740.5410469, 0, 0, 0, 0, NULL, NULL, 0),
	(100, 'discord:288230376151711744:1152921504606846993', 0, 'Wipe', '{"time":1798623725.549441,"wholly":false}', NULL, NULL, NULL, 1798623740.5589454, 0, 0, 0, 0, NULL, NULL, 0),
	(101, 'scrub', 0, 'Scrub', '{}', NULL, NULL, NULL, 1798623740.5754106, 0, 0, 0, 0, NULL, NULL, 0),
	(102, 'discord:288230376151711744:1152921504606846991', 1798623725.515, 'Ask', '{"message":{"id":"1587767727420866560","place":{"thread_id":"discord:288230376151711744:1152921504606846991","visibility":"open","name":"cinema","space":"discord:288230376151711744","parent":null,"private_thread":false,"titled_by":null,"titled_at":0.0,"channel_name":"","topic":"","group_dm":false,"forum":false},"author":{"key":"discord:1152921504606846979","name":"Bob","roles":[],"admin":false,"zone":null},"text":"What is on tonight?","time":1798623725.515,"address":{"thread_id":"discord:288230376151711744:1152921504606846991","time":1798623725.515,"message_id":"1587767727420866560","home":null,"token":null,"public":true,"ping":null,"clicked":null},"attachments":[],"replies_to":null,"follows":null,"mentions":[]}}', 'discord:1152921504606846979', 'discord', NULL, 1798623740.6359487, 0, 0, 0, 0, NULL, NULL, 0),
	(103, 'slack:T0HOME:C00000016', 0, 'Change', '{"ids":["1798623722.655458"],"text":"The film is on Friday"}', NULL, 'slack', NULL, 1798623740.6437452, 0, 0, 0, 0, NULL, NULL, 0),
	(104, 'notices:discord:288230376151711744:1152921504606846990', 1798623725.516, 'Notice', '{"address":{"thread_id":"discord:288230376151711744:1152921504606846990","time":1798623725.516,"message_id":"1587767727425060864","home":null,"token":null,"public":true,"ping":null,"clicked":null},"key":"discord:288230376151711744:1152921504606846990/1587767727425060864","text":"There is nothing to stop.","others":0}', NULL, 'discord', NULL, 1798623740.6637619, 0, 0, 0, 0, NULL, NULL, 0),
	(105, 'slack:T0HOME:C00000011', 1798623725.515856, 'Order', '{"message":{"id":"1798623725.515856","place":{"thread_id":"slack:T0HOME:C00000011","visibility":"open","name":"shop","space":"slack:T0HOME","parent":null,"private_thread":false,"titled_by":null,"titled_at":0.0,"channel_name":"","topic":"","group_dm":false,"forum":false},"author":{"key":"slack:T0HOME:U00000004","name":"Bob","roles":[],"admin":false,"zone":null},"text":"!remember I like tulips","time":1798623725.515856,"address":{"thread_id":"slack:T0HOME:C00000011","time":1798623725.515856,"message_id":"1798623725.515856","home":null,"token":null,"public":true,"ping":null,"clicked":null},"attachments":[],"replies_to":null,"follows":null,"mentions":[]},"uses_model":false,"cancelled":[],"cancelled_people":[]}', 'slack:T0HOME:U00000004', 'slack', NULL, 1798623740.682762, 0, 0, 0, 0, NULL, NULL, 0),
	(106, 'discord:288230376151711744:1152921504606847004', 0, 'Task', '{"address":{"thread_id":"discord:288230376151711744:1152921504606847004","time":1798623726.4114583,"message_id":null,"home":null,"token":null,"public":true,"ping":null,"clicked":null},"key":"task:discord:1152921504606846979:1:1798623726","owner":{"key":"discord:1152921504606846979","name":"Bob","roles":[],"admin":false,"zone":"UTC"},"number":1,"text":"Suggest a colour","repeats":false,"late":""}', 'discord:1152921504606846979', 'discord', NULL, 1798623741.4523635, 0, 0, 0, 0, NULL, NULL, 0),
	(107, 'slack:T0HOME:C00000012', 0, 'Remind', '{"address":{"thread_id":"slack:T0HOME:C00000012","time":1798623726.4201775,"message_id":null,"home":null,"token":null,"public":true,"ping":"slack:T0HOME:U00000004","clicked":null},"key":"reminder:slack:T0HOME:U00000004:1:1798623726","text":"Reminder: Buy stamps"}', 'slack:T0HOME:U00000004', 'slack', NULL, 1798623741.45144, 0, 0, 0, 0, NULL, NULL, 0);

INSERT INTO public.meta VALUES
	('me:discord', 'discord:1587767680205586433'),
	('me:slack', 'slack:T0HOME:U00000001'),
	('listened:slack', '1798623725.7292478'),
	('listened:discord', '1798623725.7626147');

INSERT INTO public.people VALUES
	('terminal:Ann', false, false, 0, 0, 0, 0, 0, 0, 0, 0, 0),
	('discord:1152921504606846977', false, false, 0, 0, 0, 0, 0, 0, 0, 0, 0),
	('slack:T0HOME:U00000002', false, false, 0, 0, 0, 0, 0, 0, 0, 0, 0),
	('discord:1152921504606846994', false, true, 0, 1798623720.443, 0, 0, 0, 0, 0, 0, 0),
	('slack:T0HOME:U00000019', false, true, 0, 1798623720.794596, 0, 0, 0, 0, 0, 0, 0),
	('discord:1152921504606846978', false, true, 0, 0, 0, 0, 0, 4, 0, 0, 0),
	('slack:T0HOME:U00000003', false, true, 0, 0, 0, 0, 0, 1, 0, 0, 0),
	('slack:T0HOME:U00000004', false, true, 0, 0, 0, 0, 0, 1, 0, 0, 0),
	('discord:1152921504606846979', false, true, 0, 0, 0, 0, 0, 1, 0, 0, 0),
	('slack:T0HOME:U00000005', false, true, 0, 1798623723.911794, 0, 0, 0, 0, 0, 0, 0);

INSERT INTO public.procrastinate_events VALUES
	(165, 83, 'deferred', '2026-12-30 09:42:05.67823+00'),
	(166, 84, 'deferred', '2026-12-30 09:42:05.726505+00'),
	(167, 85, 'deferred', '2026-12-30 09:42:05.749732+00'),
	(168, 86, 'deferred', '2026-12-30 09:42:05.777647+00'),
	(169, 87, 'deferred', '2026-12-30 09:42:05.793181+00'),
	(170, 88, 'deferred', '2026-12-30 09:42:06.412038+00'),
	(171, 89, 'deferred', '2026-12-30 09:42:06.4622+00'),
	(172, 90, 'deferred', '2026-12-30 09:42:06.472055+00');

INSERT INTO public.procrastinate_jobs VALUES
	(83, 'default', 'drain', 0, 'discord:288230376151711744:1152921504606846991', 'discord:288230376151711744:1152921504606846991', '{"lane": "discord:288230376151711744:1152921504606846991"}', 'todo', NULL, 0, false, NULL),
	(84, 'default', 'drain', 0, 'slack:T0HOME:C00000016', 'slack:T0HOME:C00000016', '{"lane": "slack:T0HOME:C00000016"}', 'todo', NULL, 0, false, NULL),
	(85, 'default', 'drain', 0, 'discord:288230376151711744:1152921504606846990', 'discord:288230376151711744:1152921504606846990', '{"lane": "discord:288230376151711744:1152921504606846990"}', 'todo', NULL, 0, false, NULL),
	(86, 'default', 'drain', 0, 'notices:discord:288230376151711744:1152921504606846990', 'notices:discord:288230376151711744:1152921504606846990', '{"lane": "notices:discord:288230376151711744:1152921504606846990"}', 'todo', NULL, 0, false, NULL),
	(87, 'default', 'drain', 0, 'slack:T0HOME:C00000011', 'slack:T0HOME:C00000011', '{"lane": "slack:T0HOME:C00000011"}', 'todo', NULL, 0, false, NULL),
	(88, 'default', 'drain', 0, 'discord:288230376151711744:1152921504606846992', 'discord:288230376151711744:1152921504606846992', '{"lane": "discord:288230376151711744:1152921504606846992"}', 'todo', NULL, 0, false, NULL),
	(89, 'default', 'drain', 0, 'slack:T0HOME:C00000012', 'slack:T0HOME:C00000012', '{"lane": "slack:T0HOME:C00000012"}', 'todo', NULL, 0, false, NULL),
	(90, 'default', 'drain', 0, 'discord:288230376151711744:1152921504606847004', 'discord:288230376151711744:1152921504606847004', '{"lane": "discord:288230376151711744:1152921504606847004"}', 'todo', NULL, 0, false, NULL);

INSERT INTO public.reminders VALUES
	('discord:1152921504606846978', 1, '{"id": "discord:288230376151711744:1152921504606846987", "channel": "discord:288230376151711744:1152921504606846987", "space": "discord:288230376151711744", "visibility": "open"}', 'discord:288230376151711744:1152921504606846987', '1587767696710172672', 'Post the parcel', 4071283200, NULL, 'Europe/Oslo', 'reminder', 'Ann', 0),
	('discord:1152921504606846978', 2, '{"id": "discord:288230376151711744:1152921504606846987", "channel": "discord:288230376151711744:1152921504606846987", "space": "discord:288230376151711744", "visibility": "open"}', 'discord:288230376151711744:1152921504606846987', '1587767697439981568', 'Feed the cat', 1798790400, '0 9 1 1 *', 'Europe/Oslo', 'reminder', 'Ann', 0),
	('discord:1152921504606846978', 3, '{"id": "discord:288230376151711744:1152921504606846987", "channel": "discord:288230376151711744:1152921504606846987", "space": "discord:288230376151711744", "visibility": "open"}', 'discord:288230376151711744:1152921504606846987', '1587767698308202496', 'Renew the lease', 4083991200, NULL, 'Europe/Oslo', 'reminder', 'Ann', 0),
	('discord:1152921504606846978', 4, '{"id": "discord:288230376151711744:1152921504606847003", "channel": "discord:288230376151711744:1152921504606847003", "space": "discord:288230376151711744", "visibility": "open"}', 'discord:288230376151711744:1152921504606847003', '1587767710085808128', 'Read https://tides.example/today and give the tide', 1798790400, '0 9 1 1 *', 'Europe/Oslo', 'task', 'Ann', 0),
	('slack:T0HOME:U00000003', 1, '{"id": "slack:T0HOME:C00000028", "channel": "slack:T0HOME:C00000028", "space": "slack:T0HOME", "visibility": "open"}', 'slack:T0HOME:C00000028', '1798623721.887754', 'Read https://tides.example/today and give the tide', 1798790400, '0 9 1 1 *', 'Europe/Oslo', 'task', 'Ann', 0);

INSERT INTO public.removals VALUES
	(8, 'discord:288230376151711744:1152921504606847000', NULL, NULL, 0, 95, NULL, 'archive'),
	(9, 'slack:T0HOME:C00000025', NULL, NULL, 0, 95, NULL, 'archive'),
	(10, NULL, 'slack:T0HOME:U00000005', NULL, 0, 95, NULL, NULL);

INSERT INTO public.search_archive VALUES
	(285898752, 1700345600, 9, -1273944807),
	(-262974323, 1700345600, 9, -1273944807),
	(-513395730, 1700345600, 9, -1273944807),
	(2060098514, 1700345600, 9, -1273944807),
	(90063092, 1700345600, 9, -1273944807),
	(-696503976, 1700345600, 9, -1273944807),
	(2044972473, 1700345600, 9, -1273944807),
	(658893853, 1700345600, 9, -1273944807),
	(192118595, 1700345600, 11, -302813952),
	(-2017951226, 1700345600, 11, -302813952),
	(1117315536, 1700345600, 11, -302813952),
	(1111166450, 1700345600, 11, -302813952),
	(256901304, 1700345600, 11, -302813952),
	(-212137189, 1700345600, 11, -302813952),
	(-43041090, 1700345600, 11, -302813952),
	(-1553849985, 1700345600, 11, -302813952),
	(1563801729, 1700086400, 13, -1273944807),
	(1643500684, 1700086400, 13, -1273944807),
	(-759470163, 1700086400, 13, -1273944807),
	(-513395730, 1700086400, 13, -1273944807),
	(-262974323, 1700086400, 13, -1273944807),
	(1002087540, 1700086400, 13, -1273944807),
	(-696503976, 1700086400, 13, -1273944807),
	(-262974323, 1700000000, 14, -1273944807),
	(-513395730, 1700000000, 14, -1273944807),
	(-2074448496, 1700000000, 14, -1273944807),
	(1339980722, 1700000000, 14, -1273944807),
	(1031343251, 1700000000, 14, -1273944807),
	(-696503976, 1700000000, 14, -1273944807),
	(1622782204, 1700000000, 14, -1273944807),
	(192118595, 1700086400, 15, -302813952),
	(1701298819, 1700086400, 15, -302813952),
	(-1185126778, 1700086400, 15, -302813952),
	(143766798, 1700086400, 15, -302813952),
	(256901304, 1700086400, 15, -302813952),
	(-485288322, 1700086400, 15, -302813952),
	(-1553849985, 1700086400, 15, -302813952),
	(1717364033, 1700000000, 16, -302813952),
	(192118595, 1700000000, 16, -302813952),
	(-413934032, 1700000000, 16, -302813952),
	(2005664176, 1700000000, 16, -302813952),
	(831277044, 1700000000, 16, -302813952),
	(256901304, 1700000000, 16, -302813952),
	(-1553849985, 1700000000, 16, -302813952),
	(-1059527903, 1700172800, 17, -1273944807),
	(961288194, 1700172800, 17, -1273944807),
	(940568952, 1700172800, 17, -1273944807),
	(-262974323, 1700172800, 17, -1273944807),
	(-513395730, 1700172800, 17, -1273944807),
	(965532846, 1700172800, 17, -1273944807),
	(1339980722, 1700172800, 17, -1273944807),
	(-696503976, 1700172800, 17, -1273944807),
	(192118595, 1700172800, 18, -302813952),
	(-125134557, 1700172800, 18, -302813952),
	(-475656691, 1700172800, 18, -302813952),
	(2005664176, 1700172800, 18, -302813952),
	(-1146430736, 1700172800, 18, -302813952),
	(256901304, 1700172800, 18, -302813952),
	(1810846525, 1700172800, 18, -302813952),
	(-1553849985, 1700172800, 18, -302813952),
	(643899904, 0, 21, 344784328),
	(999074948, 0, 21, 344784328),
	(-1670251900, 0, 21, 344784328),
	(-844323379, 0, 21, 344784328),
	(318301263, 0, 21, 344784328),
	(-42063246, 0, 21, 344784328),
	(1909648147, 0, 21, 344784328),
	(391617825, 0, 22, 344784328),
	(999074948, 0, 22, 344784328),
	(-1670251900, 0, 22, 344784328),
	(-334081051, 0, 22, 344784328),
	(-844323379, 0, 22, 344784328),
	(-1601071921, 0, 22, 344784328),
	(-85930182, 0, 22, 344784328),
	(-781918230, 1588323600, 49, 1035274697),
	(-1238952437, 1588323600, 49, 1035274697),
	(1146942541, 1588323600, 49, 1035274697),
	(2020565588, 1588323600, 49, 1035274697),
	(242920886, 1588323600, 49, 1035274697),
	(-696503976, 1588323600, 49, 1035274697),
	(1597508538, 1588323600, 49, 1035274697),
	(-300878148, 1588323600, 49, 1035274697),
	(1563801729, 1700518400, 54, 1289377561),
	(-1385116952, 1700518400, 54, 1289377561),
	(-473442295, 1700518400, 54, 1289377561),
	(-1229741207, 1700518400, 54, 1289377561),
	(-262974323, 1700518400, 54, 1289377561),
	(-513395730, 1700518400, 54, 1289377561),
	(-696503976, 1700518400, 54, 1289377561),
	(1431597788, 1700518400, 54, 1289377561),
	(192118595, 1700518400, 55, 1939339427),
	(1701298819, 1700518400, 55, 1939339427),
	(2002393163, 1700518400, 55, 1939339427),
	(107284270, 1700518400, 55, 1939339427),
	(256901304, 1700518400, 55, 1939339427),
	(-1326010885, 1700518400, 55, 1939339427),
	(-444410213, 1700518400, 55, 1939339427),
	(-1553849985, 1700518400, 55, 1939339427),
	(1563801729, 1701123200, 66, 615397512),
	(-262974323, 1701123200, 66, 615397512),
	(-513395730, 1701123200, 66, 615397512),
	(1336725905, 1701123200, 66, 615397512),
	(-1515221454, 1701123200, 66, 615397512),
	(-1031967465, 1701123200, 66, 615397512),
	(-696503976, 1701123200, 66, 615397512),
	(-2142289219, 1701123200, 66, 615397512),
	(192118595, 1701123200, 71, -1695261290),
	(1701298819, 1701123200, 71, -1695261290),
	(1853452779, 1701123200, 71, -1695261290),
	(527573772, 1701123200, 71, -1695261290),
	(-1786379470, 1701123200, 71, -1695261290),
	(-162583433, 1701123200, 71, -1695261290),
	(256901304, 1701123200, 71, -1695261290),
	(-1553849985, 1701123200, 71, -1695261290);

INSERT INTO public.search_entries VALUES
	(19, 3357005322, '\xe9a4d893974cbf72be0610339249512b0b42acbcf8c61b25aac7deacb8ac06ae', NULL, 1),
	(20, 3357005322, '\xe9a4d893974cbf7254b286cf9249512b0b42acbcb9389de6', NULL, 1),
	(15, 1844669696, '\x0b737f430891b50e6567c283a362217f0f5000b8e313167eb95c6686', 1700086400, 2),
	(18, 1844669696, '\x0b737f43e3a60e0d778c01b0a362217f0f5000b8f88a99236bef533dbbaadaf0', 1700172800, 3),
	(13, 873538841, '\xd67c3158d2bb67ad5d35b881f053548de16633ee61f5d48c3bbaa474', 1700086400, 4),
	(17, 873538841, '\xd67c3158398cdcae4fde7bb2f053548de16633eec0d8e321380ff178394c1802', 1700172800, 5),
	(16, 1844669696, '\x0b737f43e753de30778c01b0a362217f0f5000b8318c47f4665ce541', 1700000000, 6),
	(11, 1844669696, '\x0b737f43fd6f3ebef35b0b1ba362217f0f5000b84298e1d0423b0df287b88206', 1700345600, 8),
	(14, 873538841, '\xd67c31583d790c934fde7bb2f053548de16633ee845a6d9060b9b0fc', 1700000000, 9),
	(9, 873538841, '\xd67c31582745ec1d79e3cdb9f053548de16633ee7aca9bd2110a7800055e40f4', 1700345600, 11),
	(1, 3020113378, '\x4709a64a2af559d859419cf37c68c4f890c12980d732e42731445b90232f8392', NULL, 12),
	(2, 3020113378, '\x4709a64a2af559d8ba93131c7c68c4f890c1298022bb18da', NULL, 12),
	(3, 3020113378, '\x4709a64a2af559d859419cf37c68c4f890c12980d732e427c59d1d28232f8392', NULL, 13),
	(4, 3020113378, '\x4709a64a2af559d8ba93131c7c68c4f890c1298022bb18da', NULL, 13),
	(5, 3020113378, '\x4709a64a2af559d859419cf37c68c4f890c12980d732e42787fb3f5c232f8392', NULL, 14),
	(6, 3020113378, '\x4709a64a2af559d8ba93131c7c68c4f890c1298022bb18da', NULL, 14),
	(7, 3020113378, '\x4709a64a2af559d859419cf37c68c4f890c12980d732e4274a8301fd232f8392', NULL, 15),
	(8, 3020113378, '\x4709a64a2af559d8ba93131c7c68c4f890c1298022bb18da', NULL, 15),
	(23, 3357005322, '\xe9a4d893974cbf72be0610339249512b0b42acbcf8c61b255e1e9814b8ac06ae', NULL, 16),
	(24, 3357005322, '\xe9a4d893974cbf7254b286cf9249512b0b42acbcb9389de6', NULL, 16),
	(22, 2492267976, '\x9c71fa843b8cac84cdaca5cdfae0cf3aec1653e5a09194cf17579d21', 0, 17),
	(21, 2492267976, '\x9c71fa843b8cac84cdaca5cd26612200fd7e2a7212f8e44f71d2eb13', 0, 18),
	(25, 3357005322, '\xe9a4d893974cbf72be0610339249512b0b42acbcf8c61b251c78ba60b8ac06ae', NULL, 19),
	(26, 3357005322, '\xe9a4d893974cbf7254b286cf9249512b0b42acbcb9389de6', NULL, 19),
	(27, 3357005322, '\xe9a4d893974cbf72be0610339249512b0b42acbcf8c61b256577feffb8ac06ae', NULL, 20),
	(28, 3357005322, '\xe9a4d893974cbf7254b286cf9249512b0b42acbcb9389de6', NULL, 20),
	(29, 2531985021, '\x279bc0dc2f2aa631da8b1590a709b9ae44f9d3eb0d86640de57ca1fbf71779f9', NULL, 21),
	(30, 2531985021, '\x279bc0dc2f2aa63161f26e4aa709b9ae44f9d3ebf683e2b1', NULL, 21),
	(31, 2531985021, '\x279bc0dc2f2aa631da8b1590a709b9ae44f9d3eb0d86640d11a5e743f71779f9', NULL, 22),
	(32, 2531985021, '\x279bc0dc2f2aa63161f26e4aa709b9ae44f9d3ebf683e2b1', NULL, 22),
	(33, 2531985021, '\x279bc0dc2f2aa631da8b1590a709b9ae44f9d3eb0d86640d53c3c537f71779f9', NULL, 23),
	(34, 2531985021, '\x279bc0dc2f2aa63161f26e4aa709b9ae44f9d3ebf683e2b1', NULL, 23),
	(43, 1510810830, '\x753fc4c8c6cec747f3485478ebf7d5d1ea017ae0c4d0dbc62b354461', NULL, 24),
	(44, 1510810830, '\x753fc4c8c6cec7472d0c0235ebf7d5d1ea017ae0e3ae2470441e82cbc4d0dbc697f2b734fcc194eb2b354461029f3a7430b58b636013a7ebff5a0d2483ca98f803893dbfb84d9572973e6a8a18e22023', NULL, 24),
	(37, 755635288, '\x6c24f5895d6b8b284bf4331d4d80de65d7615350b3844742', NULL, 25),
	(38, 755635288, '\x6c24f5895d6b8b288b7b09814d80de65d7615350', NULL, 25),
	(39, 755635288, '\x6c24f5895d6b8b284bf4331d4d80de65d7615350b3844742', NULL, 25),
	(40, 755635288, '\x6c24f5895d6b8b288b7b09814d80de65d7615350', NULL, 25),
	(41, 755635288, '\x6c24f5895d6b8b284bf4331d4d80de65d7615350b3844742', NULL, 25),
	(42, 755635288, '\x6c24f5895d6b8b288b7b09814d80de65d7615350', NULL, 25),
	(35, 2531985021, '\x279bc0dc2f2aa631da8b1590a709b9ae44f9d3eb0d86640d903781d7f71779f9', NULL, 26),
	(36, 2531985021, '\x279bc0dc2f2aa63161f26e4aa709b9ae44f9d3ebf683e2b1', NULL, 26),
	(55, 4086823075, '\x0b737f43775a184b6567c283a362217f0f5000b8b0f6adfbe582d69b0665072e', 1700518400, 27),
	(54, 3436861209, '\xd67c3158ad70cae85d35b881f053548de16633eee3c7d809b6b3a369555472dc', 1700518400, 28),
	(52, 3400677727, '\xf2a7d807b45a5836b9c0871d1dbfa5386851ed31bdc480d42e018f1737ef57e5', NULL, 29),
	(53, 3400677727, '\xf2a7d807b45a5836db4472dc1dbfa5386851ed318b45c3f7c70e6579d00264bb', NULL, 30),
	(47, 3182758345, '\xebbce9462fff1459017ce078bbc8ae8c5531c4813de38fa8', NULL, 31),
	(48, 3182758345, '\xebbce9462fff14597d337968bbc8ae8c5531c481e74bf5db', NULL, 31),
	(51, 3182758345, '\xebbce9462fff14597d337968bbc8ae8c5531c481e74bf5db', NULL, 31),
	(49, 3182758345, '\xd67c3158445cf44dd164dfea5f380bba786f6254ee10f6bcb627160b0e7aadb6', 1588323600, 32),
	(58, 3151849359, '\x7405658dfff8d90dcd7cbe4fbed42d8fed4061d03bf748b319d88166', NULL, 35),
	(59, 3151849359, '\x7405658dfff8d90d782ffa6bbed42d8fed4061d0a0dec47d6fde6c8cb260620afe60ac61', NULL, 35),
	(71, 452222358, '\x0b737f43958603326567c283a362217f0f5000b8f64f2c771f72230c6e7971eb', 1701123200, 36),
	(69, 2368111646, '\xf33b3dbc6cb546567c7a2436761b5de27bea2407e3056692', NULL, 37),
	(70, 2368111646, '\xf33b3dbc6cb54656b0e08a06761b5de27bea2407', NULL, 37),
	(67, 496605583, '\x74a321731e21d92736f2f75380532d0bf9bab3d6bfead1f0fb7fb5e3197ec598', NULL, 38),
	(68, 496605583, '\x74a321731e21d92746a8faef80532d0bf9bab3d670e676087f2739b9fec6e89f', NULL, 38),
	(66, 2762881160, '\xd67c31584facd1915d35b881f053548de16633eea5af8e32c27d6d17804f42bd', 1701123200, 39),
	(64, 1788782873, '\x6db81032858495488e4e9036262426bfc4da9a6641d5866c0065f4d9', NULL, 40),
	(65, 1788782873, '\x6db8103285849548e0dff15b262426bfc4da9a66e3ecea04f72e67bc904bee48e7ddd9de', NULL, 40),
	(62, 1439893155, '\x4633070f13c34792759eb5f7294b3ca6978032b0b6ec2aab', NULL, 41),
	(63, 1439893155, '\x4633070f13c34792efb0eb42294b3ca6978032b0', NULL, 41),
	(60, 584332853, '\x5f28364e88660bfddfc911a18f3c3712aae01b00ecb079269f1b723932f5d2a5', NULL, 42),
	(61, 584332853, '\x5f28364e88660bfd49c7e0f68f3c3712aae01b001f055b412c7d916fd54dffa2', NULL, 42),
	(86, 1188970179, '\x0b926b6f3b48c2f9468c7db15ce4054fb7ce4e08a2e09c68', NULL, 43),
	(87, 1188970179, '\x0b926b6f3b48c2f99a1fd2ab5ce4054fb7ce4e08', NULL, 43),
	(84, 863822080, '\x098a5aba83fb69d2eb1d4ec97565fae8e9bd2635bf215f1e740539db8d7b5532', NULL, 44),
	(85, 863822080, '\x098a5aba83fb69d2b39e2d0c7565fae8e9bd26355bc7176f', NULL, 44),
	(80, 917817932, '\x76e59f2aa3ebb5e971528d830edc2ae87f2ec178be1f6d43dcb9fd57', NULL, 45),
	(81, 917817932, '\x76e59f2aa3ebb5e9c827fd0c0edc2ae87f2ec178cd54f022', NULL, 45),
	(82, 917817932, '\x76e59f2aa3ebb5e971528d830edc2ae87f2ec1786d0270e4d4ef9803', NULL, 45),
	(83, 917817932, '\x76e59f2aa3ebb5e9c827fd0c0edc2ae87f2ec178cd54f022', NULL, 45),
	(78, 1102314202, '\x6ffeae6b384ef986c9eeeae6a8ab215c424ee8c8bdcd9da40ddb4c5b', NULL, 46),
	(88, 3417805568, '\x097291c8675bae1dfaa24e7decec022825a0eea0abe91a13', NULL, 49),
	(89, 3417805568, '\x097291c8675bae1d2a17d5ccecec022825a0eea0', NULL, 49),
	(90, 1148965270, '\x10916bfb185e25bd53a129acd312f15cd4dd0f85a71c0c8e75587d956733a597', NULL, 50),
	(91, 1148965270, '\x10916bfb185e25bd15e926b8d312f15cd4dd0f8566a73edf', NULL, 50),
	(92, 1148965270, '\x10916bfb185e25bd53a129acd312f15cd4dd0f85a71c0c8e81813b2d6733a597', NULL, 51),
	(93, 1148965270, '\x10916bfb185e25bd15e926b8d312f15cd4dd0f8566a73edf', NULL, 51),
	(94, 1148965270, '\x10916bfb185e25bd53a129acd312f15cd4dd0f85a71c0c8ec3e719596733a597', NULL, 52),
	(79, 1102314202, '\x6ffeae6b384ef9866e50f6b8a8ab215c424ee8c8f034d992', NULL, 46),
	(76, 1271830212, '\x95fbee649f39caff533fbf545977256cc90114856b2ae0f207e8d400', NULL, 47),
	(77, 1271830212, '\x95fbee649f39caff9f8cf2885977256cc90114857b7b25df', NULL, 47),
	(72, 3636112224, '\x44d3fda84fd02b76b0ceb7e099433bc105ee92183b1797883418a5ed', NULL, 48),
	(73, 3636112224, '\x44d3fda84fd02b765fb8ec2599433bc105ee9218b794a342', NULL, 48),
	(74, 3636112224, '\x44d3fda84fd02b76db5b450899433bc105ee92183b1797885123a5f5', NULL, 48),
	(75, 3636112224, '\x44d3fda84fd02b765fb8ec2599433bc105ee9218b794a342', NULL, 48),
	(95, 1148965270, '\x10916bfb185e25bd15e926b8d312f15cd4dd0f8566a73edf', NULL, 52),
	(96, 1148965270, '\x10916bfb185e25bd53a129acd312f15cd4dd0f85a71c0c8e3aade9546733a597', NULL, 53),
	(97, 1148965270, '\x10916bfb185e25bd15e926b8d312f15cd4dd0f8566a73edf', NULL, 53);

INSERT INTO public.search_passages VALUES
	(1, 'slack:T0HOME:C00000009', false, 1798623715.463138, '\x00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000200000000000000000002000000000000000000000000000000007f00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000'),
	(2, 'slack:T0HOME:C00000022', true, 1700086400, '\x0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000007f00000000000000000000000000000000007f000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000'),
	(3, 'slack:T0HOME:C00000022', true, 1700172800, '\x0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000007f00007f000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000007f00000000000000000000000000000000000000000000000000000000000000'),
	(4, 'discord:288230376151711744:1152921504606846997', true, 1700086400, '\x0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000007f00000000000000000000000000000000007f000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000'),
	(5, 'discord:288230376151711744:1152921504606846997', true, 1700172800, '\x0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000007f00007f000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000007f00000000000000000000000000000000000000000000000000000000000000'),
	(6, 'slack:T0HOME:C00000022', true, 1700000000, '\x00000000000000000000000000000000000000000000000000000000000000000000000000007f000000000000000000000000000000000000000000000000000000000000000000000000000000000000007f0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000'),
	(8, 'slack:T0HOME:C00000022', true, 1700345600, '\x000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000007f7f00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000007f00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000'),
	(9, 'discord:288230376151711744:1152921504606846997', true, 1700000000, '\x00000000000000000000000000000000000000000000000000000000000000000000000000007f000000000000000000000000000000000000000000000000000000000000000000000000000000000000007f0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000'),
	(11, 'discord:288230376151711744:1152921504606846997', true, 1700345600, '\x000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000007f7f00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000007f00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000'),
	(12, 'discord:288230376151711744:1152921504606846984', false, 1798623714.651, '\x00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000200000000000000000002000000000000000000000000000000007f00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000'),
	(13, 'discord:288230376151711744:1152921504606846984', false, 1798623714.771, '\x00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002000000000000000000000000000000007f00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002000000000000000000000000000000000000000000000000000000000000000000000200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000'),
	(14, 'discord:288230376151711744:1152921504606846984', false, 1798623714.836, '\x00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002000000000000000000000000000000007f00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002000000000000000000000000000000000000000000000000000000000000000000000000000000020000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000'),
	(15, 'discord:288230376151711744:1152921504606846984', false, 1798623714.951, '\x00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002000000000000000000000000000000007f00000000000000000000000000000000000000000000000000000000000000000000000000020000000000000000000000000000000000000002000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000'),
	(16, 'slack:T0HOME:C00000009', false, 1798623715.547923, '\x00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002000000000000000000000000000000007f00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002000000000000000000000000000000000000000000000000000000000000000000000200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000'),
	(17, 'knowledge:handbook', true, 0, '\x0000000000000000000000000000000000000000000000000000000000007f0000000000000000007f000000000000000000000000000000000000000000000000000000000000000000000000000000000000007f007f00000000000000000000000000000000000000000000000000000000000000000000007f00000000000000000000000000000000000000000000007f00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000'),
	(18, 'knowledge:handbook', true, 0, '\x0000000000000000000000007f000000000000004000000000000000000000000000000000400000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000040000000000000000000000000000000000040000000000000000000000000000000000000000000000000000000000000000000000000000000000000004000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000'),
	(19, 'slack:T0HOME:C00000009', false, 1798623715.794725, '\x00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002000000000000000000000000000000007f00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002000000000000000000000000000000000000000000000000000000000000000000000000000000020000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000'),
	(20, 'slack:T0HOME:C00000009', false, 1798623715.912317, '\x00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002000000000000000000000000000000007f00000000000000000000000000000000000000000000000000000000000000000000000000020000000000000000000000000000000000000002000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000'),
	(21, 'terminal:garden', false, 1798623717.3082721, '\x00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000200000000000000000002000000000000000000000000000000007f00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000'),
	(22, 'terminal:garden', false, 1798623717.7114098, '\x00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002000000000000000000000000000000007f00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002000000000000000000000000000000000000000000000000000000000000000000000200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000'),
	(23, 'terminal:garden', false, 1798623717.8096743, '\x00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002000000000000000000000000000000007f00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002000000000000000000000000000000000000000000000000000000000000000000000000000000020000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000'),
	(43, 'slack:T0HOME:C00000012', false, 1798623723.120044, '\x00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000007f00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000'),
	(44, 'discord:288230376151711744:1152921504606846993', false, 1798623722.993, '\x00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000007f0000007f0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000007f000000007f000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000'),
	(24, 'discord:288230376151711744:1152921504606846986', false, 1798623718.699, '\x7f000000400000000000000000000000000000000000000000000000000000400000000000000000000000000000400000004000000000000000000000000000000000000040000000000000000040000000000000000000000000000000000000000000000000000000000000004000000000000000000000000000000000000000000000000000000000004000000000000000000000007f0000000000000000000040000000000000000000000040000000000000007f000000000000000040000000000000000000000000400000000000000000004000000000000000000000000000000000000000000000000000000000000000000000000000000000'),
	(25, 'discord:288230376151711744:1152921504606846987', false, 1798623718.193, '\x00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000007f00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000'),
	(26, 'terminal:garden', false, 1798623717.9090889, '\x00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002000000000000000000000000000000007f00000000000000000000000000000000000000000000000000000000000000000000000000020000000000000000000000000000000000000002000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000'),
	(36, 'slack:T0HOME:C00000023', true, 1701123200, '\x00000000000000000000000000000000000000007f000000000000000000000000000000000000000000000000000000000000000000007f0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000007f00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000'),
	(37, 'slack:T0HOME:C00000028', false, 1798623721.887754, '\x000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000007f0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000'),
	(38, 'slack:T0HOME:C00000027', false, 1798623721.721184, '\x0000000000007f00000000007f00000000000000000000000000000000000000007f000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000007f0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000007f000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000'),
	(39, 'discord:288230376151711744:1152921504606846998', true, 1701123200, '\x00000000000000000000000000000000000000007f000000000000000000000000000000000000000000000000000000000000000000007f0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000007f00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000'),
	(40, 'slack:T0HOME:C00000026', false, 1798623721.588602, '\x000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000007f000000000000000000000000000000000000000000007f00000000000000007f00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000007f000000000000000000000000000000000000000000000000000000000000000000000000000000000000007f00000000000000000000000000000000000000000000000000000000'),
	(41, 'discord:288230376151711744:1152921504606847003', false, 1798623721.382, '\x000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000007f0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000'),
	(42, 'discord:288230376151711744:1152921504606847002', false, 1798623721.2, '\x0000000000007f00000000007f00000000000000000000000000000000000000007f000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000007f0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000007f000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000'),
	(27, 'slack:T0HOME:C00000025', true, 1700518400, '\x0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000007f00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000007f00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000007f000000000000000000000000000000000000000000000000000000'),
	(28, 'discord:288230376151711744:1152921504606847000', true, 1700518400, '\x0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000007f00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000007f00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000007f000000000000000000000000000000000000000000000000000000'),
	(29, 'discord:288230376151711744:1152921504606846989', false, 1798623719.555, '\x00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000007f00000000000000007f000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000007f0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000'),
	(30, 'discord:288230376151711744:1152921504606846989', false, 1798623719.6204567, '\x000000000000000000000000000000000000000000000000000000000001000000000000400000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010000000000000000000000000000000000000000000000000000000000007f0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000'),
	(31, 'discord:288230376151711744:1152921504606846988', false, 1798623719.016, '\x0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000007f000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000004000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000'),
	(32, 'discord:288230376151711744:1152921504606846988', true, 1588323600, '\x0000000000000000000000000000007f0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000007f0000000000000000000000000000000000000000000000007f00000000000000000000000000000000000000000000000000000000'),
	(35, 'discord:288230376151711744:1152921504606847001', false, 1798623721.049, '\x000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000007f000000000000000000000000000000000000000000007f00000000000000007f00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000007f000000000000000000000000000000000000000000000000000000000000000000000000000000000000007f00000000000000000000000000000000000000000000000000000000'),
	(45, 'slack:T0HOME:C00000017', false, 1798623722.677953, '\x0000000000000000000000000000000000000040000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000007f000000000000000000000000000000000000000000000000000000000000000000000040000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000040000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000040000000000000000000000000000000000000000000000000000000'),
	(46, 'slack:T0HOME:C00000016', false, 1798623722.655458, '\x0000000000000000007f0000000000000000000000000000000000000000000000007f000000000000000000000000000000000000000000000000000000000000000000000000000000007f000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000'),
	(47, 'slack:T0HOME:D00000007', false, 1798623722.555022, '\x000000000000000000000000000000000000000000000000000000000000000000007f000000000000000000000000000000000000000000000000000000000000000000000000000000007f000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000007f00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000'),
	(48, 'slack:T0HOME:C00000015', false, 1798623722.352686, '\x0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000040007f00000000000000000000000000000000000040000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000007f000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000'),
	(49, 'discord:288230376151711744:1152921504606847004', false, 1798623723.306, '\x000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000007f0000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000'),
	(50, 'discord:288230376151711744:1152921504606846992', false, 1798623723.517, '\x00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000200000000000000000002000000000000000000000000000000007f00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000'),
	(51, 'discord:288230376151711744:1152921504606846992', false, 1798623723.573, '\x00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002000000000000000000000000000000007f00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002000000000000000000000000000000000000000000000000000000000000000000000200000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000'),
	(52, 'discord:288230376151711744:1152921504606846992', false, 1798623723.649, '\x00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002000000000000000000000000000000007f00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002000000000000000000000000000000000000000000000000000000000000000000000000000000020000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000'),
	(53, 'discord:288230376151711744:1152921504606846992', false, 1798623723.911, '\x00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000002000000000000000000000000000000007f00000000000000000000000000000000000000000000000000000000000000000000000000020000000000000000000000000000000000000002000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000');

INSERT INTO public.search_postings VALUES
	(1191814730, 1),
	(720722392, 1),
	(1497472243, 1),
	(2087240952, 1),
	(-1866389120, 1),
	(-684530649, 1),
	(826563472, 1),
	(590316434, 1),
	(1191814730, 2),
	(720722392, 2),
	(-1164766436, 2),
	(2087240952, 2),
	(-1866389120, 2),
	(582686938, 2),
	(1191814730, 3),
	(720722392, 3),
	(1497472243, 3),
	(2087240952, 3),
	(-1866389120, 3),
	(-684530649, 3),
	(-979559128, 3),
	(590316434, 3),
	(1191814730, 4),
	(720722392, 4),
	(-1164766436, 4),
	(2087240952, 4),
	(-1866389120, 4),
	(582686938, 4),
	(1191814730, 5),
	(720722392, 5),
	(1497472243, 5),
	(2087240952, 5),
	(-1866389120, 5),
	(-684530649, 5),
	(-2013577380, 5),
	(590316434, 5),
	(1191814730, 6),
	(720722392, 6),
	(-1164766436, 6),
	(2087240952, 6),
	(-1866389120, 6),
	(582686938, 6),
	(1191814730, 7),
	(720722392, 7),
	(1497472243, 7),
	(2087240952, 7),
	(-1866389120, 7),
	(-684530649, 7),
	(1250099709, 7),
	(590316434, 7),
	(1191814730, 8),
	(720722392, 8),
	(-1164766436, 8),
	(2087240952, 8),
	(-1866389120, 8),
	(582686938, 8),
	(-375072621, 19),
	(-1756577934, 19),
	(-1106898893, 19),
	(-1840688853, 19),
	(188918972, 19),
	(-121234651, 19),
	(-1429741908, 19),
	(-1196685650, 19),
	(-375072621, 20),
	(-1756577934, 20),
	(1420986063, 20),
	(-1840688853, 20),
	(188918972, 20),
	(-1187471898, 20),
	(-375072621, 23),
	(-1756577934, 23),
	(-1106898893, 23),
	(-1840688853, 23),
	(188918972, 23),
	(-121234651, 23),
	(1579063316, 23),
	(-1196685650, 23),
	(-375072621, 24),
	(-1756577934, 24),
	(1420986063, 24),
	(-1840688853, 24),
	(188918972, 24),
	(-1187471898, 24),
	(-375072621, 25),
	(-1756577934, 25),
	(-1106898893, 25),
	(-1840688853, 25),
	(188918972, 25),
	(-121234651, 25),
	(477674080, 25),
	(-1196685650, 25),
	(-375072621, 26),
	(-1756577934, 26),
	(1420986063, 26),
	(-1840688853, 26),
	(188918972, 26),
	(-1187471898, 26),
	(-375072621, 27),
	(-1756577934, 27),
	(-1106898893, 27),
	(-1840688853, 27),
	(188918972, 27),
	(-121234651, 27),
	(1702362879, 27),
	(-1196685650, 27),
	(-375072621, 28),
	(-1756577934, 28),
	(1420986063, 28),
	(-1840688853, 28),
	(188918972, 28),
	(-1187471898, 28),
	(664518876, 29),
	(791324209, 29),
	(-628419184, 29),
	(-1492534866, 29),
	(1157223403, 29),
	(226911245, 29),
	(-444816901, 29),
	(-149456391, 29),
	(664518876, 30),
	(791324209, 30),
	(1643277898, 30),
	(-1492534866, 30),
	(1157223403, 30),
	(-159128911, 30),
	(664518876, 31),
	(791324209, 31),
	(-628419184, 31),
	(-1492534866, 31),
	(1157223403, 31),
	(226911245, 31),
	(296085315, 31),
	(-149456391, 31),
	(664518876, 32),
	(791324209, 32),
	(1643277898, 32),
	(-1492534866, 32),
	(1157223403, 32),
	(-159128911, 32),
	(664518876, 33),
	(791324209, 33),
	(-628419184, 33),
	(-1492534866, 33),
	(1157223403, 33),
	(226911245, 33),
	(1405338935, 33),
	(-149456391, 33),
	(664518876, 34),
	(791324209, 34),
	(1643277898, 34),
	(-1492534866, 34),
	(1157223403, 34),
	(-159128911, 34),
	(664518876, 35),
	(791324209, 35),
	(-628419184, 35),
	(-1492534866, 35),
	(1157223403, 35),
	(226911245, 35),
	(-1875410473, 35),
	(-149456391, 35),
	(664518876, 36),
	(791324209, 36),
	(1643277898, 36),
	(-1492534866, 36),
	(1157223403, 36),
	(-159128911, 36),
	(1814361481, 37),
	(1567329064, 37),
	(1274295069, 37),
	(1300291173, 37),
	(-681487536, 37),
	(-1283176638, 37),
	(1814361481, 38),
	(1567329064, 38),
	(-1954870911, 38),
	(1300291173, 38),
	(-681487536, 38),
	(1814361481, 39),
	(1567329064, 39),
	(1274295069, 39),
	(1300291173, 39),
	(-681487536, 39),
	(-1283176638, 39),
	(1814361481, 40),
	(1567329064, 40),
	(-1954870911, 40),
	(1300291173, 40),
	(-681487536, 40),
	(1946510733, 58),
	(-468723, 58),
	(-847462833, 58),
	(-1093390961, 58),
	(-314547760, 58),
	(1006061747, 58),
	(433619302, 58),
	(1946510733, 59),
	(-468723, 59),
	(2016410219, 59),
	(-1093390961, 59),
	(-314547760, 59),
	(-1596013443, 59),
	(1876847756, 59),
	(-1302306294, 59),
	(-27218847, 59),
	(1878961771, 78),
	(944699782, 78),
	(-907089178, 78),
	(-1465179812, 78),
	(1112467656, 78),
	(-1110598236, 78),
	(232475739, 78),
	(1878961771, 79),
	(944699782, 79),
	(1850799800, 79),
	(-1465179812, 79),
	(1112467656, 79),
	(-264971886, 79),
	(160062138, 84),
	(-2080675374, 84),
	(-350400823, 84),
	(1969617640, 84),
	(-373479883, 84),
	(-1088332002, 84),
	(1946499547, 84),
	(-1921297102, 84),
	(160062138, 85),
	(-2080675374, 85),
	(-1281479412, 85),
	(1969617640, 85),
	(-373479883, 85),
	(1539774319, 85),
	(158503368, 88),
	(1734061597, 88),
	(-90026371, 88),
	(-320077272, 88),
	(631303840, 88),
	(-1410786797, 88),
	(158503368, 89),
	(1734061597, 89),
	(706205132, 89),
	(-320077272, 89),
	(631303840, 89),
	(277965819, 96),
	(408823229, 96),
	(1403070892, 96),
	(-753733284, 96),
	(-723710075, 96),
	(-1491334002, 96),
	(984475988, 96),
	(1731437975, 96),
	(277965819, 97),
	(408823229, 97),
	(367601336, 97),
	(-753733284, 97),
	(-723710075, 97),
	(1722236639, 97),
	(1814361481, 41),
	(1567329064, 41),
	(1274295069, 41),
	(1300291173, 41),
	(-681487536, 41),
	(-1283176638, 41),
	(1814361481, 42),
	(1567329064, 42),
	(-1954870911, 42),
	(1300291173, 42),
	(-681487536, 42),
	(1967113416, 43),
	(-959527097, 43),
	(-213363592, 43),
	(-336079407, 43),
	(-369001760, 43),
	(-992945210, 43),
	(724911201, 43),
	(1967113416, 44),
	(-959527097, 44),
	(755761717, 44),
	(-336079407, 44),
	(-369001760, 44),
	(-475126672, 44),
	(1142850251, 44),
	(-992945210, 44),
	(-1745701068, 44),
	(-54422293, 44),
	(724911201, 44),
	(43989620, 44),
	(817204067, 44),
	(1611900907, 44),
	(-10875612, 44),
	(-2083874568, 44),
	(59325887, 44),
	(-1202875022, 44),
	(-1757517174, 44),
	(417472547, 44),
	(-223881209, 52),
	(-1269147594, 52),
	(-1178564835, 52),
	(499098936, 52),
	(1750199601, 52),
	(-1111195436, 52),
	(771854103, 52),
	(938432485, 52),
	(-223881209, 53),
	(-1269147594, 53),
	(-616271140, 53),
	(499098936, 53),
	(1750199601, 53),
	(-1958362121, 53),
	(-955357831, 53),
	(-805149509, 53),
	(1596470862, 60),
	(-2006578179, 60),
	(-540470879, 60),
	(-1891879150, 60),
	(-1428153600, 60),
	(-323978970, 60),
	(-1625591239, 60),
	(854971045, 60),
	(1596470862, 61),
	(-2006578179, 61),
	(1237836022, 61),
	(-1891879150, 61),
	(-1428153600, 61),
	(520444737, 61),
	(746426735, 61),
	(-716308574, 61),
	(1177749263, 62),
	(331564946, 62),
	(1973335543, 62),
	(692796582, 62),
	(-1753206096, 62),
	(-1226036565, 62),
	(1177749263, 63),
	(331564946, 63),
	(-273618110, 63),
	(692796582, 63),
	(-1753206096, 63),
	(1840779314, 64),
	(-2054908600, 64),
	(-1907453898, 64),
	(639903423, 64),
	(-992306586, 64),
	(1104512620, 64),
	(6681817, 64),
	(1840779314, 65),
	(-2054908600, 65),
	(-522194597, 65),
	(639903423, 65),
	(-992306586, 65),
	(-471012860, 65),
	(-147953732, 65),
	(-1874071992, 65),
	(-404891170, 65),
	(1956847987, 67),
	(505534759, 67),
	(921892691, 67),
	(-2142032629, 67),
	(-105204778, 67),
	(-1075129872, 67),
	(-75516445, 67),
	(427738520, 67),
	(1956847987, 68),
	(505534759, 68),
	(1185479407, 68),
	(-2142032629, 68),
	(-105204778, 68),
	(1894151688, 68),
	(2133277113, 68),
	(-20518753, 68),
	(1154743720, 72),
	(1339042678, 72),
	(-1328629792, 72),
	(-1723647039, 72),
	(99521048, 72),
	(991401864, 72),
	(874030573, 72),
	(1154743720, 73),
	(1339042678, 73),
	(1605954597, 73),
	(-1723647039, 73),
	(99521048, 73),
	(-1214995646, 73),
	(1994759978, 80),
	(-1544833559, 80),
	(1901235587, 80),
	(249309928, 80),
	(2133770616, 80),
	(-1105236669, 80),
	(-591790761, 80),
	(1994759978, 81),
	(-1544833559, 81),
	(-936903412, 81),
	(249309928, 81),
	(2133770616, 81),
	(-850071518, 81),
	(1994759978, 82),
	(-1544833559, 82),
	(1901235587, 82),
	(249309928, 82),
	(2133770616, 82),
	(1828876516, 82),
	(-722495485, 82),
	(1994759978, 83),
	(-1544833559, 83),
	(-936903412, 83),
	(249309928, 83),
	(2133770616, 83),
	(-850071518, 83),
	(194145135, 86),
	(994624249, 86),
	(1183612337, 86),
	(1558447439, 86),
	(-1211216376, 86),
	(-1562338200, 86),
	(194145135, 87),
	(994624249, 87),
	(-1709190485, 87),
	(1558447439, 87),
	(-1211216376, 87),
	(277965819, 92),
	(408823229, 92),
	(1403070892, 92),
	(-753733284, 92),
	(-723710075, 92),
	(-1491334002, 92),
	(-2122237139, 92),
	(1731437975, 92),
	(277965819, 93),
	(-339941050, 47),
	(805246041, 47),
	(24961144, 47),
	(-1144476020, 47),
	(1429324929, 47),
	(1038323624, 47),
	(-339941050, 48),
	(805246041, 48),
	(2100525416, 48),
	(-1144476020, 48),
	(1429324929, 48),
	(-414452261, 48),
	(-214221380, 69),
	(1823819350, 69),
	(2088379446, 69),
	(1981504994, 69),
	(2078942215, 69),
	(-486185326, 69),
	(-214221380, 70),
	(1823819350, 70),
	(-1327461882, 70),
	(1981504994, 70),
	(2078942215, 70),
	(1154743720, 74),
	(1339042678, 74),
	(-614775544, 74),
	(-1723647039, 74),
	(99521048, 74),
	(991401864, 74),
	(1361290741, 74),
	(1154743720, 75),
	(1339042678, 75),
	(1605954597, 75),
	(-1723647039, 75),
	(99521048, 75),
	(-1214995646, 75),
	(-339941050, 51),
	(805246041, 51),
	(2100525416, 51),
	(-1144476020, 51),
	(1429324929, 51),
	(-414452261, 51),
	(-1778651548, 76),
	(-1623602433, 76),
	(1396686676, 76),
	(1500980588, 76),
	(-922676091, 76),
	(1797972210, 76),
	(132699136, 76),
	(-1778651548, 77),
	(-1623602433, 77),
	(-1618152824, 77),
	(1500980588, 77),
	(-922676091, 77),
	(2071668191, 77),
	(277965819, 90),
	(408823229, 90),
	(1403070892, 90),
	(-753733284, 90),
	(-723710075, 90),
	(-1491334002, 90),
	(1968733589, 90),
	(1731437975, 90),
	(277965819, 91),
	(408823229, 91),
	(367601336, 91),
	(-753733284, 91),
	(-723710075, 91),
	(1722236639, 91),
	(277965819, 94),
	(408823229, 94),
	(1403070892, 94),
	(-753733284, 94),
	(-723710075, 94),
	(-1491334002, 94),
	(-1008264871, 94),
	(1731437975, 94),
	(277965819, 95),
	(408823229, 95),
	(367601336, 95),
	(-753733284, 95),
	(-723710075, 95),
	(1722236639, 95),
	(408823229, 93),
	(367601336, 93),
	(-753733284, 93),
	(-723710075, 93),
	(1722236639, 93);

INSERT INTO public.search_state VALUES
	('english', 0, 'meanings at 127.0.0.1:34531/v1', 1);

INSERT INTO public.seen VALUES
	('discord:288230376151711744:1152921504606846984', '1587767681853947904', false, NULL, 1798623714.651),
	('discord:288230376151711744:1152921504606846984', '1587767682357264384', false, NULL, 1798623714.771),
	('discord:288230376151711744:1152921504606846984', '1587767682629894144', false, NULL, 1798623714.836),
	('discord:288230376151711744:1152921504606846984', '1587767683112239104', false, NULL, 1798623714.951),
	('discord:dm:1152921504606846981', '1587767683678470144', false, NULL, 1798623715.086),
	('discord:dm:1152921504606846981', '1587767683976265728', false, NULL, 1798623715.157),
	('discord:dm:1152921504606846981', '1587767684223729664', false, NULL, 1798623715.216),
	('discord:288230376151711744:1152921504606846983', '1587767684462804992', false, NULL, 1798623715.273),
	('discord:288230376151711744:1152921504606846984', '1587767684722851840', false, NULL, 1798623715.335),
	('discord:288230376151711744:1152921504606846984', '1587767685079367680', false, NULL, 1798623715.42),
	('slack:T0HOME:C00000009', '1798623715.463138', false, NULL, 1798623715.463138),
	('slack:T0HOME:C00000009', '1798623715.547923', false, NULL, 1798623715.547923),
	('slack:T0HOME:C00000009', '1798623715.794725', false, NULL, 1798623715.794725),
	('slack:T0HOME:C00000009', '1798623715.912317', false, NULL, 1798623715.912317),
	('slack:T0HOME:D00000006', '1798623716.063229', false, NULL, 1798623716.063229),
	('slack:T0HOME:D00000006', '1798623716.113053', false, NULL, 1798623716.113053),
	('slack:T0HOME:D00000006', '1798623716.179704', false, NULL, 1798623716.179704),
	('slack:T0HOME:C00000008', '1798623716.328248', false, NULL, 1798623716.328248),
	('slack:T0HOME:C00000009', '1798623716.411618', false, NULL, 1798623716.411618),
	('slack:T0HOME:C00000009', '1798623716.471618', false, NULL, 1798623716.471618),
	('terminal:garden', '1798623717308272928-369950b2', false, NULL, 1798623717.3082721),
	('terminal:garden', '1798623717711410704-2dbdbfe8', false, NULL, 1798623717.7114098),
	('terminal:garden', '1798623717809674983-7eaa26e4', false, NULL, 1798623717.8096743),
	('terminal:garden', '1798623717909090109-35efe574', false, NULL, 1798623717.9090889),
	('discord:dm:1152921504606846981', '1587767696513040384', false, NULL, 1798623718.146),
	('discord:288230376151711744:1152921504606846987', '1587767696710172672', false, NULL, 1798623718.193),
	('discord:288230376151711744:1152921504606846987', '1587767697439981568', false, NULL, 1798623718.367),
	('discord:288230376151711744:1152921504606846987', '1587767698308202496', false, NULL, 1798623718.574),
	('discord:288230376151711744:1152921504606846986', '1587767698832490496', false, NULL, 1798623718.699),
	('slack:T0HOME:C00000018', '1798623718.815849', false, NULL, 1798623718.815849),
	('slack:T0HOME:C00000018', '1798623718.905216', false, NULL, 1798623718.905216),
	('discord:288230376151711744:1152921504606846988', '1587767700162084864', false, NULL, 1798623719.016),
	('discord:288230376151711744:1152921504606846992', '1587767720693202944', false, NULL, 1798623723.911),
	('discord:288230376151711744:1152921504606846988', '1587767701688811520', true, NULL, 1798623719.38),
	('discord:288230376151711744:1152921504606846989', '1587767702422814720', false, NULL, 1798623719.555),
	('discord:288230376151711744:1152921504606846989', '1587767702741581824', false, '1587767702724804608', 1798623719.634543),
	('discord:288230376151711744:1152921504606846999', '1587767702808690688', false, NULL, 1798623719.647),
	('discord:288230376151711744:1152921504606847000', '1587767703169400832', false, NULL, 1798623719.733),
	('slack:T0HOME:C00000024', '1798623719.768288', false, NULL, 1798623719.768288),
	('slack:T0HOME:C00000025', '1798623719.804462', false, NULL, 1798623719.804462),
	('discord:288230376151711744:1152921504606846999', '1587767705371410432', false, NULL, 1798623720.258),
	('discord:288230376151711744:1152921504606846999', '1587767705644040192', false, NULL, 1798623720.323),
	('discord:dm:1152921504606846996', '1587767705946030080', false, NULL, 1798623720.395),
	('discord:dm:1152921504606846996', '1587767706147356672', false, NULL, 1798623720.443),
	('discord:288230376151711744:1152921504606846997', '1587767706784890880', false, NULL, 1798623720.595),
	('slack:T0HOME:C00000024', '1798623720.645991', false, NULL, 1798623720.645991),
	('slack:T0HOME:C00000024', '1798623720.702799', false, NULL, 1798623720.702799),
	('slack:T0HOME:D00000021', '1798623720.764404', false, NULL, 1798623720.764404),
	('slack:T0HOME:D00000021', '1798623720.794596', false, NULL, 1798623720.794596),
	('slack:T0HOME:C00000022', '1798623720.964805', false, NULL, 1798623720.964805),
	('discord:288230376151711744:1152921504606847001', '1587767708508749824', false, NULL, 1798623721.006),
	('discord:288230376151711744:1152921504606847001', '1587767708689104896', false, NULL, 1798623721.049),
	('discord:288230376151711744:1152921504606847002', '1587767709322444800', false, NULL, 1798623721.2),
	('discord:288230376151711744:1152921504606847003', '1587767710085808128', false, NULL, 1798623721.382),
	('discord:288230376151711744:1152921504606846998', '1587767710673010688', false, NULL, 1798623721.522),
	('slack:T0HOME:C00000026', '1798623721.556132', false, NULL, 1798623721.556132),
	('slack:T0HOME:C00000026', '1798623721.588602', false, NULL, 1798623721.588602),
	('slack:T0HOME:C00000027', '1798623721.721184', false, NULL, 1798623721.721184),
	('slack:T0HOME:C00000028', '1798623721.887754', false, NULL, 1798623721.887754),
	('slack:T0HOME:C00000023', '1798623722.028512', false, NULL, 1798623722.028512),
	('slack:T0HOME:C00000015', '1798623722.352686', false, NULL, 1798623722.352686),
	('slack:T0HOME:C00000015', '1798623722.449845', false, NULL, 1798623722.449845),
	('slack:T0HOME:D00000007', '1798623722.555022', false, NULL, 1798623722.555022),
	('slack:T0HOME:C00000016', '1798623722.655458', false, NULL, 1798623722.655458),
	('slack:T0HOME:C00000017', '1798623722.677953', false, NULL, 1798623722.677953),
	('slack:T0HOME:C00000017', '1798623722.890983', false, NULL, 1798623722.890983),
	('discord:288230376151711744:1152921504606846993', '1587767716842831872', false, NULL, 1798623722.993),
	('slack:T0HOME:C00000012', '1798623723.120044', false, NULL, 1798623723.120044),
	('discord:288230376151711744:1152921504606847004', '1587767718155649024', false, NULL, 1798623723.306),
	('discord:288230376151711744:1152921504606847000', '1587767718625411072', false, NULL, 1798623723.418),
	('slack:T0HOME:C00000025', '1798623723.472992', false, NULL, 1798623723.472992),
	('discord:288230376151711744:1152921504606846992', '1587767719040647168', false, NULL, 1798623723.517),
	('discord:288230376151711744:1152921504606846992', '1587767719275528192', false, NULL, 1798623723.573),
	('discord:288230376151711744:1152921504606846992', '1587767719594295296', false, NULL, 1798623723.649),
	('discord:288230376151711744:1152921504606847000', '1587767719959199744', false, NULL, 1798623723.736),
	('slack:T0HOME:C00000025', '1798623723.824895', false, NULL, 1798623723.824895),
	('slack:T0HOME:D00000007', '1798623723.911794', false, NULL, 1798623723.911794),
	('discord:288230376151711744:1152921504606846991', '1587767727420866560', false, NULL, 1798623725.515),
	('discord:288230376151711744:1152921504606846990', '1587767727425060864', false, NULL, 1798623725.516),
	('slack:T0HOME:C00000011', '1798623725.515856', false, NULL, 1798623725.515856);

INSERT INTO public.sources VALUES
	('handbook', 'handbook', 1798623725.4818497, NULL);

INSERT INTO public.store VALUES
	('users.slack:T0HOME:U00000004', 'profile', '{"facts": []}', '2026-12-30 09:42:01.582027+00', '2026-12-30 09:42:01.582027+00', NULL, NULL),
	('users.slack:T0HOME:U00000004', 'notes', '{"facts": [{"text": "I study moss", "time": 1798623721.556132, "field": null, "number": 1, "origin": {"id": "slack:T0HOME:C00000026", "space": "slack:T0HOME", "channel": "slack:T0HOME:C00000026", "visibility": "open"}, "shared": false, "source": "1798623721.556132"}], "numbers_used": 1}', '2026-12-30 09:42:01.582027+00', '2026-12-30 09:42:01.582027+00', NULL, NULL),
	('users.slack:T0HOME:U00000003', 'profile', '{"facts": [{"text": "Europe/Oslo", "time": 1798623716.471618, "field": "timezone", "number": 5, "origin": {"id": "slack:T0HOME:C00000009", "space": "slack:T0HOME", "channel": "slack:T0HOME:C00000009", "visibility": "open"}, "shared": false, "source": "1798623716.471618"}]}', '2026-12-30 09:41:56.088812+00', '2026-12-30 09:41:56.53265+00', NULL, NULL),
	('users.slack:T0HOME:U00000003', 'notes', '{"facts": [{"text": "I am vegan", "time": 1798623716.063229, "field": null, "number": 1, "origin": {"id": "slack:T0HOME:D00000006", "space": "slack:T0HOME", "channel": "slack:T0HOME:D00000006", "visibility": "dm"}, "shared": true, "source": "1798623716.063229"}, {"text": "I have asthma", "time": 1798623716.179704, "field": null, "number": 2, "origin": {"id": "slack:T0HOME:D00000006", "space": "slack:T0HOME", "channel": "slack:T0HOME:D00000006", "visibility": "dm"}, "shared": false, "source": "1798623716.179704"}, {"text": "I am resigning", "time": 1798623716.328248, "field": null, "number": 3, "origin": {"id": "slack:T0HOME:C00000008", "space": "slack:T0HOME", "channel": "slack:T0HOME:C00000008", "visibility": "private"}, "shared": false, "source": "1798623716.328248"}, {"text": "I keep bees", "time": 1798623716.411618, "field": null, "number": 4, "origin": {"id": "slack:T0HOME:C00000009", "space": "slack:T0HOME", "channel": "slack:T0HOME:C00000009", "visibility": "open"}, "shared": false, "source": "1798623716.411618"}], "numbers_used": 5}', '2026-12-30 09:41:56.088812+00', '2026-12-30 09:41:56.53265+00', NULL, NULL),
	('users.discord:1152921504606846978', 'profile', '{"facts": [{"text": "Europe/Oslo", "time": 1798623715.42, "field": "timezone", "number": 5, "origin": {"id": "discord:288230376151711744:1152921504606846984", "space": "discord:288230376151711744", "channel": "discord:288230376151711744:1152921504606846984", "visibility": "open"}, "shared": false, "source": "1587767685079367680"}]}', '2026-12-30 09:41:55.135654+00', '2026-12-30 09:41:55.454667+00', NULL, NULL),
	('users.discord:1152921504606846978', 'notes', '{"facts": [{"text": "I am vegan", "time": 1798623715.086, "field": null, "number": 1, "origin": {"id": "discord:dm:1152921504606846981", "space": null, "channel": "discord:dm:1152921504606846981", "visibility": "dm"}, "shared": true, "source": "1587767683678470144"}, {"text": "I have asthma", "time": 1798623715.216, "field": null, "number": 2, "origin": {"id": "discord:dm:1152921504606846981", "space": null, "channel": "discord:dm:1152921504606846981", "visibility": "dm"}, "shared": false, "source": "1587767684223729664"}, {"text": "I am resigning", "time": 1798623715.273, "field": null, "number": 3, "origin": {"id": "discord:288230376151711744:1152921504606846983", "space": "discord:288230376151711744", "channel": "discord:288230376151711744:1152921504606846983", "visibility": "private"}, "shared": false, "source": "1587767684462804992"}, {"text": "I keep bees", "time": 1798623715.335, "field": null, "number": 4, "origin": {"id": "discord:288230376151711744:1152921504606846984", "space": "discord:288230376151711744", "channel": "discord:288230376151711744:1152921504606846984", "visibility": "open"}, "shared": false, "source": "1587767684722851840"}], "numbers_used": 5}', '2026-12-30 09:41:55.135654+00', '2026-12-30 09:41:55.454667+00', NULL, NULL),
	('users.discord:1152921504606846979', 'profile', '{"facts": []}', '2026-12-30 09:42:01.035298+00', '2026-12-30 09:42:01.035298+00', NULL, NULL),
	('users.discord:1152921504606846979', 'notes', '{"facts": [{"text": "I study moss", "time": 1798623721.006, "field": null, "number": 1, "origin": {"id": "discord:288230376151711744:1152921504606847001", "space": "discord:288230376151711744", "channel": "discord:288230376151711744:1152921504606847001", "visibility": "open"}, "shared": false, "source": "1587767708508749824"}], "numbers_used": 1}', '2026-12-30 09:42:01.035298+00', '2026-12-30 09:42:01.035298+00', NULL, NULL);

INSERT INTO public.store_migrations VALUES
	(0),
	(1),
	(2),
	(3);

INSERT INTO public.threads VALUES
	('slack:T0HOME:C00000008', 'slack', 'slack:T0HOME', NULL, 'staff', 'private', false, '1798623716.328248', 1798623716.328248, NULL, 1, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, false, false, 0),
	('slack:T0HOME:D00000007', 'slack', 'slack:T0HOME', NULL, '', 'dm', false, '1798623723.911794', 1798623723.911794, NULL, 2, '1798623722.555022', 0, 0, 0, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, false, false, 0),
	('slack:T0HOME:C00000025', 'slack', 'slack:T0HOME', NULL, 'cellar', 'open', false, '1798623723.824895', 1798623723.824895, NULL, 3, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, false, false, 1798623723.8749723),
	('slack:T0HOME:C00000017', 'slack', 'slack:T0HOME', NULL, 'news', 'open', false, '1798623722.890983', 1798623722.890983, NULL, 2, '1798623722.890983', 0, 0, 0, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, false, false, 0),
	('discord:288230376151711744:1174472228864000000', 'discord', 'discord:288230376151711744', 'discord:288230376151711744:1152921504606846997', '', 'open', false, NULL, 0, NULL, 0, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, false, false, 0),
	('slack:T0HOME:C00000022:1700086400.000000', 'slack', 'slack:T0HOME', 'slack:T0HOME:C00000022', '', 'open', false, NULL, 0, NULL, 0, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, false, false, 0),
	('slack:T0HOME:C00000016', 'slack', 'slack:T0HOME', NULL, 'cinema', 'open', false, '1798623722.655458', 1798623722.655458, NULL, 1, '1798623722.655458', 0, 0, 0, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, false, false, 0),
	('slack:T0HOME:D00000006', 'slack', 'slack:T0HOME', NULL, '', 'dm', false, '1798623716.179704', 1798623716.179704, NULL, 3, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, false, false, 0),
	('slack:T0HOME:C00000015', 'slack', 'slack:T0HOME', NULL, 'chess', 'open', false, '1798623722.449845', 1798623722.449845, NULL, 2, '1798623722.449845', 0, 0, 0, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, false, false, 0),
	('discord:288230376151711744:1152921504606846987', 'discord', 'discord:288230376151711744', NULL, 'errands', 'open', false, '1587767698308202496', 1798623718.574, '1587767698308202496', 1, '1587767698308202496', 0, 0, 0, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, false, false, 0),
	('slack:T0HOME:C00000023', 'slack', 'slack:T0HOME', NULL, 'annals', 'open', false, '1798623722.028512', 1798623722.028512, NULL, 1, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, false, false, 0),
	('terminal:garden', 'terminal', 'terminal', NULL, 'garden', 'open', false, '1798623717909090109-35efe574', 1798623717.9090889, NULL, 0, '1798623717909090109-35efe574', 0, 0, 0, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, false, false, 0),
	('slack:T0HOME:C00000028', 'slack', 'slack:T0HOME', NULL, 'harbour', 'open', false, '1798623721.887754', 1798623721.887754, NULL, 1, '1798623721.887754', 0, 0, 0, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, false, false, 0),
	('slack:T0HOME:C00000027', 'slack', 'slack:T0HOME', NULL, 'office', 'open', false, '1798623721.721184', 1798623721.721184, NULL, 1, '1798623721.721184', 0, 0, 0, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, false, false, 0),
	('slack:T0HOME:C00000026', 'slack', 'slack:T0HOME', NULL, 'desk', 'open', false, '1798623721.588602', 1798623721.588602, NULL, 2, '1798623721.588602', 0, 0, 0, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, false, false, 0),
	('slack:T0HOME:D00000021', 'slack', 'slack:T0HOME', NULL, '', 'dm', false, '1798623720.794596', 1798623720.794596, NULL, 2, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, false, false, 0),
	('slack:T0HOME:C00000022', 'slack', 'slack:T0HOME', NULL, 'lab', 'open', false, '1798623720.964805', 1798623720.964805, NULL, 1, NULL, 0, 0, 2, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, false, false, 0),
	('slack:T0HOME:C00000024', 'slack', 'slack:T0HOME', NULL, 'vault', 'open', false, '1798623720.702799', 1798623720.702799, NULL, 3, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, false, false, 1798623720.7350411),
	('slack:T0HOME:C00000009', 'slack', 'slack:T0HOME', NULL, 'garden', 'open', false, '1798623716.471618', 1798623716.471618, NULL, 6, '1798623715.912317', 0, 0, 0, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, false, false, 0),
	('slack:T0HOME:C00000018', 'slack', 'slack:T0HOME', NULL, 'attic', 'open', false, '1798623718.905216', 1798623718.905216, NULL, 2, '1798623718.815849', 1798623718.905216, 0, 1, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, false, false, 0),
	('slack:T0HOME:C00000012', 'slack', 'slack:T0HOME', NULL, 'errands', 'open', false, '1798623723.120044', 1798623723.120044, NULL, 1, '1798623723.120044', 0, 0, 0, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, false, false, 0),
	('discord:288230376151711744:1152921504606847004', 'discord', 'discord:288230376151711744', NULL, 'studio', 'open', false, '1587767718155649024', 1798623723.306, NULL, 1, '1587767718155649024', 0, 0, 0, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, false, false, 0),
	('discord:288230376151711744:1152921504606846992', 'discord', 'discord:288230376151711744', NULL, 'news', 'open', false, '1587767720693202944', 1798623723.911, NULL, 1, '1587767720693202944', 0, 0, 0, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, false, false, 0),
	('discord:288230376151711744:1152921504606847000', 'discord', 'discord:288230376151711744', NULL, 'cellar', 'open', false, '1587767719959199744', 1798623723.736, NULL, 1, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, false, false, 1798623723.792116),
	('discord:288230376151711744:1152921504606846993', 'discord', 'discord:288230376151711744', NULL, 'attic', 'open', false, '1587767716842831872', 1798623722.993, NULL, 1, '1587767716842831872', 0, 0, 0, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, false, false, 0),
	('discord:288230376151711744:1152921504606846998', 'discord', 'discord:288230376151711744', NULL, 'annals', 'open', false, '1587767710673010688', 1798623721.522, NULL, 1, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, false, false, 0),
	('discord:288230376151711744:1152921504606847003', 'discord', 'discord:288230376151711744', NULL, 'harbour', 'open', false, '1587767710085808128', 1798623721.382, NULL, 1, '1587767710085808128', 0, 0, 0, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, false, false, 0),
	('discord:288230376151711744:1152921504606847002', 'discord', 'discord:288230376151711744', NULL, 'office', 'open', false, '1587767709322444800', 1798623721.2, NULL, 1, '1587767709322444800', 0, 0, 0, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, false, false, 0),
	('discord:288230376151711744:1152921504606847001', 'discord', 'discord:288230376151711744', NULL, 'desk', 'open', false, '1587767708689104896', 1798623721.049, NULL, 1, '1587767708689104896', 0, 0, 0, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, false, false, 0),
	('discord:288230376151711744:1152921504606846986', 'discord', 'discord:288230376151711744', NULL, 'shop', 'open', false, '1587767698832490496', 1798623718.699, '1587767698832490496', 1, '1587767698832490496', 0, 0, 0, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, false, false, 0),
	('discord:288230376151711744:1152921504606846983', 'discord', 'discord:288230376151711744', NULL, 'staff', 'private', false, '1587767684462804992', 1798623715.273, '1587767684462804992', 1, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, false, false, 0),
	('discord:288230376151711744:1152921504606846984', 'discord', 'discord:288230376151711744', NULL, 'garden', 'open', false, '1587767685079367680', 1798623715.42, '1587767685079367680', 1, '1587767683112239104', 0, 0, 0, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, false, false, 0),
	('discord:288230376151711744:1152921504606846999', 'discord', 'discord:288230376151711744', NULL, 'vault', 'open', false, '1587767705644040192', 1798623720.323, '1587767705644040192', 1, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, false, false, 1798623720.3545034),
	('discord:dm:1152921504606846981', 'discord', NULL, NULL, 'DM', 'dm', false, '1587767696513040384', 1798623718.146, '1587767696513040384', 1, NULL, 0, 0, 0, NULL, 'Speak like a pirate.', 'discord:1152921504606846978', NULL, NULL, 0, 0, NULL, false, false, 0),
	('discord:288230376151711744:1152921504606846988', 'discord', 'discord:288230376151711744', NULL, 'library', 'open', false, '1587767701688811520', 1798623719.38, '1587767701688811520', 1, '1587767701688811520', 0, 0, 2, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, false, false, 0),
	('discord:288230376151711744:1152921504606846989', 'discord', 'discord:288230376151711744', NULL, 'poems', 'open', false, '1587767702422814720', 1798623719.555, '1587767702422814720', 1, '1587767702422814720', 0, 0, 0, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, false, false, 0),
	('discord:288230376151711744:1152921504606846991', 'discord', 'discord:288230376151711744', NULL, 'cinema', 'open', false, '1587767727420866560', 1798623725.515, NULL, 0, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, false, false, 0),
	('discord:288230376151711744:1152921504606846990', 'discord', 'discord:288230376151711744', NULL, 'chess', 'open', false, '1587767727425060864', 1798623725.516, NULL, 0, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, false, false, 0),
	('slack:T0HOME:C00000011', 'slack', 'slack:T0HOME', NULL, 'shop', 'open', false, '1798623725.515856', 1798623725.515856, NULL, 0, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, false, false, 0),
	('discord:288230376151711744:1152921504606846997', 'discord', 'discord:288230376151711744', NULL, 'lab', 'open', false, '1587767706784890880', 1798623720.595, NULL, 1, NULL, 0, 0, 2, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, false, false, 0),
	('discord:dm:1152921504606846996', 'discord', NULL, NULL, 'DM', 'dm', false, '1587767706147356672', 1798623720.443, NULL, 1, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, false, false, 0);

INSERT INTO public.turn_times VALUES
	('2026-12-30', 25, 1),
	('2026-12-30', 53, 1),
	('2026-12-30', 50, 1),
	('2026-12-30', 77, 1),
	('2026-12-30', 44, 1),
	('2026-12-30', 59, 1),
	('2026-12-30', 270, 1),
	('2026-12-30', 55, 1),
	('2026-12-30', 73, 1),
	('2026-12-30', 100, 1),
	('2026-12-30', 150, 1),
	('2026-12-30', 74, 1),
	('2026-12-30', 54, 2),
	('2026-12-30', 40, 2),
	('2026-12-30', 34, 1),
	('2026-12-30', 51, 1),
	('2026-12-30', 80, 1),
	('2026-12-30', 78, 1),
	('2026-12-30', 87, 1),
	('2026-12-30', 72, 1),
	('2026-12-30', 90, 1),
	('2026-12-30', 84, 1),
	('2026-12-30', 41, 1),
	('2026-12-30', 52, 1),
	('2026-12-30', 64, 1),
	('2026-12-30', 110, 1),
	('2026-12-30', 86, 1),
	('2026-12-30', 45, 1),
	('2026-12-30', 58, 1),
	('2026-12-30', 98, 1),
	('2026-12-30', 56, 1),
	('2026-12-30', 30, 1),
	('2026-12-30', 37, 1),
	('2026-12-30', 42, 3),
	('2026-12-30', 140, 1);

INSERT INTO public.usage VALUES
	('2026-12-30', 'discord:1152921504606846978', 'discord:288230376151711744:1152921504606846984', 'loopback', 'discord:288230376151711744', 5633, 11, 0, 0),
	('2026-12-30', 'discord:1152921504606846979', 'discord:288230376151711744:1152921504606846992', 'loopback', 'discord:288230376151711744', 5733, 8, 0, 0),
	('2026-12-30', 'slack:T0HOME:U00000003', 'slack:T0HOME:C00000009', 'loopback', 'slack:T0HOME', 5633, 11, 0, 0),
	('2026-12-30', 'terminal:Ann', 'terminal:garden', 'loopback', 'terminal', 5633, 11, 0, 0),
	('2026-12-30', 'discord:1152921504606846978', 'discord:288230376151711744:1152921504606846987', 'loopback', 'discord:288230376151711744', 7038, 9, 0, 0),
	('2026-12-30', 'discord:1152921504606846978', 'discord:288230376151711744:1152921504606846986', 'loopback', 'discord:288230376151711744', 1103, 1, 0, 0),
	('2026-12-30', 'slack:T0HOME:U00000003', 'slack:T0HOME:C00000018', 'loopback', 'slack:T0HOME', 1105, 1, 0, 0),
	('2026-12-30', 'discord:1152921504606846979', 'discord:288230376151711744:1152921504606846988', 'loopback', 'discord:288230376151711744', 2151, 2, 0, 0),
	('2026-12-30', 'discord:1152921504606846979', 'discord:288230376151711744:1152921504606846989', 'loopback', 'discord:288230376151711744', 1725, 199, 0, 0),
	('2026-12-30', 'discord:1152921504606846979', 'discord:288230376151711744:1152921504606847001', 'loopback', 'discord:288230376151711744', 1146, 5, 0, 0),
	('2026-12-30', 'discord:1152921504606846979', 'discord:288230376151711744:1152921504606847002', 'loopback', 'discord:288230376151711744', 1149, 6, 0, 0),
	('2026-12-30', 'discord:1152921504606846978', 'discord:288230376151711744:1152921504606847003', 'loopback', 'discord:288230376151711744', 2311, 3, 0, 0),
	('2026-12-30', 'slack:T0HOME:U00000004', 'slack:T0HOME:C00000026', 'loopback', 'slack:T0HOME', 1146, 5, 0, 0),
	('2026-12-30', 'slack:T0HOME:U00000004', 'slack:T0HOME:C00000027', 'loopback', 'slack:T0HOME', 1149, 6, 0, 0),
	('2026-12-30', 'slack:T0HOME:U00000003', 'slack:T0HOME:C00000028', 'loopback', 'slack:T0HOME', 2311, 3, 0, 0),
	('2026-12-30', 'slack:T0HOME:U00000005', 'slack:T0HOME:C00000015', 'loopback', 'slack:T0HOME', 1065, 1, 0, 0),
	('2026-12-30', 'slack:T0HOME:U00000004', 'slack:T0HOME:C00000015', 'loopback', 'slack:T0HOME', 1116, 1, 0, 0),
	('2026-12-30', 'slack:T0HOME:U00000005', 'slack:T0HOME:D00000007', 'loopback', 'slack:T0HOME', 1047, 1, 0, 0),
	('2026-12-30', 'slack:T0HOME:U00000004', 'slack:T0HOME:C00000016', 'loopback', 'slack:T0HOME', 1091, 1, 0, 0),
	('2026-12-30', 'slack:T0HOME:U00000004', 'slack:T0HOME:C00000017', 'loopback', 'slack:T0HOME', 2207, 2, 0, 0),
	('2026-12-30', 'discord:1152921504606846979', 'discord:288230376151711744:1152921504606846993', 'loopback', 'discord:288230376151711744', 1092, 1, 0, 0),
	('2026-12-30', 'slack:T0HOME:U00000004', 'slack:T0HOME:C00000012', 'loopback', 'slack:T0HOME', 2266, 3, 0, 0),
	('2026-12-30', 'discord:1152921504606846979', 'discord:288230376151711744:1152921504606847004', 'loopback', 'discord:288230376151711744', 2268, 3, 0, 0);

SELECT pg_catalog.setval('public.approvals_id_seq', 1, true);

SELECT pg_catalog.setval('public.backfills_id_seq', 14, true);

SELECT pg_catalog.setval('public.documents_id_seq', 1, true);

SELECT pg_catalog.setval('public.failures_id_seq', 1, false);

SELECT pg_catalog.setval('public.history_seq_seq', 97, true);

SELECT pg_catalog.setval('public.inbox_id_seq', 107, true);

SELECT pg_catalog.setval('public.procrastinate_events_id_seq', 172, true);

SELECT pg_catalog.setval('public.procrastinate_jobs_id_seq', 90, true);

SELECT pg_catalog.setval('public.procrastinate_periodic_defers_id_seq', 1, false);

SELECT pg_catalog.setval('public.procrastinate_workers_id_seq', 1, true);

SELECT pg_catalog.setval('public.removals_id_seq', 10, true);

SELECT pg_catalog.setval('public.search_passages_id_seq', 53, true);

ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);

ALTER TABLE ONLY public.approvals
    ADD CONSTRAINT approvals_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.archives
    ADD CONSTRAINT archives_pkey PRIMARY KEY (channel);

ALTER TABLE ONLY public.backfills
    ADD CONSTRAINT backfills_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.blocks
    ADD CONSTRAINT blocks_pkey PRIMARY KEY (person, space);

ALTER TABLE ONLY public.checkpoint_blobs
    ADD CONSTRAINT checkpoint_blobs_pkey PRIMARY KEY (thread_id, checkpoint_ns, channel, version);

ALTER TABLE ONLY public.checkpoint_migrations
    ADD CONSTRAINT checkpoint_migrations_pkey PRIMARY KEY (v);

ALTER TABLE ONLY public.checkpoint_writes
    ADD CONSTRAINT checkpoint_writes_pkey PRIMARY KEY (thread_id, checkpoint_ns, checkpoint_id, task_id, idx);

ALTER TABLE ONLY public.checkpoints
    ADD CONSTRAINT checkpoints_pkey PRIMARY KEY (thread_id, checkpoint_ns, checkpoint_id);

ALTER TABLE ONLY public.documents
    ADD CONSTRAINT documents_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.failures
    ADD CONSTRAINT failures_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.history
    ADD CONSTRAINT history_pkey PRIMARY KEY (seq);

ALTER TABLE ONLY public.inbox
    ADD CONSTRAINT inbox_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.meta
    ADD CONSTRAINT meta_pkey PRIMARY KEY (name);

ALTER TABLE ONLY public.pauses
    ADD CONSTRAINT pauses_pkey PRIMARY KEY (space);

ALTER TABLE ONLY public.people
    ADD CONSTRAINT people_pkey PRIMARY KEY (key);

ALTER TABLE ONLY public.procrastinate_events
    ADD CONSTRAINT procrastinate_events_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.procrastinate_jobs
    ADD CONSTRAINT procrastinate_jobs_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.procrastinate_periodic_defers
    ADD CONSTRAINT procrastinate_periodic_defers_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.procrastinate_periodic_defers
    ADD CONSTRAINT procrastinate_periodic_defers_unique UNIQUE (task_name, periodic_id, defer_timestamp);

ALTER TABLE ONLY public.procrastinate_workers
    ADD CONSTRAINT procrastinate_workers_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.reminders
    ADD CONSTRAINT reminders_pkey PRIMARY KEY (person, number);

ALTER TABLE ONLY public.removals
    ADD CONSTRAINT removals_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.search_archive
    ADD CONSTRAINT search_archive_pkey PRIMARY KEY (term, "time", seq, room_key);

ALTER TABLE ONLY public.search_entries
    ADD CONSTRAINT search_entries_pkey PRIMARY KEY (seq);

ALTER TABLE ONLY public.search_passages
    ADD CONSTRAINT search_passages_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.search_postings
    ADD CONSTRAINT search_postings_pkey PRIMARY KEY (term, seq);

ALTER TABLE ONLY public.seen
    ADD CONSTRAINT seen_pkey PRIMARY KEY (channel, id);

ALTER TABLE ONLY public.sources
    ADD CONSTRAINT sources_pkey PRIMARY KEY (name);

ALTER TABLE ONLY public.store_migrations
    ADD CONSTRAINT store_migrations_pkey PRIMARY KEY (v);

ALTER TABLE ONLY public.store
    ADD CONSTRAINT store_pkey PRIMARY KEY (prefix, key);

ALTER TABLE ONLY public.threads
    ADD CONSTRAINT threads_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.turn_times
    ADD CONSTRAINT turn_times_pkey PRIMARY KEY (day, milliseconds);

ALTER TABLE ONLY public.usage
    ADD CONSTRAINT usage_pkey PRIMARY KEY (day, person, thread_id, model);

CREATE INDEX checkpoint_blobs_thread_id_idx ON public.checkpoint_blobs USING btree (thread_id);

CREATE INDEX checkpoint_writes_thread_id_idx ON public.checkpoint_writes USING btree (thread_id);

CREATE INDEX checkpoints_thread_id_idx ON public.checkpoints USING btree (thread_id);

CREATE UNIQUE INDEX documents_address ON public.documents USING btree (source, address);

CREATE INDEX history_archive ON public.history USING btree (room, seq) WHERE (kind = ANY (ARRAY['archived'::text, 'imported'::text, 'asked'::text]));

CREATE INDEX history_hidden ON public.history USING btree (hidden_at) WHERE (hidden_at IS NOT NULL);

CREATE UNIQUE INDEX history_id ON public.history USING btree (thread_id, id);

CREATE INDEX history_order ON public.history USING btree (thread_id, seq);

CREATE INDEX history_spoken ON public.history USING btree (thread_id, seq) WHERE ((hidden_at IS NULL) AND (kind = ANY (ARRAY['question'::text, 'answer'::text, 'talk'::text])));

CREATE INDEX history_time ON public.history USING btree (thread_id, "time", seq);

CREATE INDEX idx_procrastinate_jobs_worker_not_null ON public.procrastinate_jobs USING btree (worker_id) WHERE ((worker_id IS NOT NULL) AND (status = 'doing'::public.procrastinate_job_status));

CREATE INDEX idx_procrastinate_workers_last_heartbeat ON public.procrastinate_workers USING btree (last_heartbeat);

CREATE INDEX idx_store_expires_at ON public.store USING btree (expires_at) WHERE (expires_at IS NOT NULL);

CREATE INDEX ix_approvals_thread_id ON public.approvals USING btree (thread_id);

CREATE INDEX ix_backfills_channel ON public.backfills USING btree (channel);

CREATE INDEX ix_history_person ON public.history USING btree (person);

CREATE INDEX ix_history_post_id ON public.history USING btree (post_id);

CREATE INDEX ix_inbox_lane ON public.inbox USING btree (lane);

CREATE INDEX ix_inbox_owner ON public.inbox USING btree (owner);

CREATE INDEX ix_reminders_due ON public.reminders USING btree (due);

CREATE INDEX ix_threads_parent ON public.threads USING btree (parent);

CREATE INDEX procrastinate_events_job_id_fkey_v1 ON public.procrastinate_events USING btree (job_id);

CREATE INDEX procrastinate_jobs_id_lock_idx_v1 ON public.procrastinate_jobs USING btree (id, lock) WHERE (status = ANY (ARRAY['todo'::public.procrastinate_job_status, 'doing'::public.procrastinate_job_status]));

CREATE UNIQUE INDEX procrastinate_jobs_lock_idx_v1 ON public.procrastinate_jobs USING btree (lock) WHERE (status = 'doing'::public.procrastinate_job_status);

CREATE INDEX procrastinate_jobs_priority_idx_v1 ON public.procrastinate_jobs USING btree (priority DESC, id) WHERE (status = 'todo'::public.procrastinate_job_status);

CREATE INDEX procrastinate_jobs_queue_name_idx_v1 ON public.procrastinate_jobs USING btree (queue_name);

CREATE UNIQUE INDEX procrastinate_jobs_queueing_lock_idx_v1 ON public.procrastinate_jobs USING btree (queueing_lock) WHERE (status = 'todo'::public.procrastinate_job_status);

CREATE INDEX procrastinate_periodic_defers_job_id_fkey_v1 ON public.procrastinate_periodic_defers USING btree (job_id);

CREATE INDEX search_conversations ON public.search_entries USING btree (seq) WHERE ("time" IS NULL);

CREATE INDEX search_members ON public.search_entries USING btree (passage, seq);

CREATE INDEX store_prefix_idx ON public.store USING btree (prefix text_pattern_ops);

CREATE TRIGGER procrastinate_jobs_notify_queue_job_aborted_v1 AFTER UPDATE OF abort_requested ON public.procrastinate_jobs FOR EACH ROW WHEN (((old.abort_requested = false) AND (new.abort_requested = true) AND (new.status = 'doing'::public.procrastinate_job_status))) EXECUTE FUNCTION public.procrastinate_notify_queue_abort_job_v1();

CREATE TRIGGER procrastinate_jobs_notify_queue_job_inserted_v1 AFTER INSERT ON public.procrastinate_jobs FOR EACH ROW WHEN ((new.status = 'todo'::public.procrastinate_job_status)) EXECUTE FUNCTION public.procrastinate_notify_queue_job_inserted_v1();

CREATE TRIGGER procrastinate_trigger_abort_requested_events_v1 AFTER UPDATE OF abort_requested ON public.procrastinate_jobs FOR EACH ROW WHEN ((new.abort_requested = true)) EXECUTE FUNCTION public.procrastinate_trigger_abort_requested_events_procedure_v1();

CREATE TRIGGER procrastinate_trigger_delete_jobs_v1 BEFORE DELETE ON public.procrastinate_jobs FOR EACH ROW EXECUTE FUNCTION public.procrastinate_unlink_periodic_defers_v1();

CREATE TRIGGER procrastinate_trigger_scheduled_events_v1 AFTER INSERT OR UPDATE ON public.procrastinate_jobs FOR EACH ROW WHEN (((new.scheduled_at IS NOT NULL) AND (new.status = 'todo'::public.procrastinate_job_status))) EXECUTE FUNCTION public.procrastinate_trigger_function_scheduled_events_v1();

CREATE TRIGGER procrastinate_trigger_status_events_insert_v1 AFTER INSERT ON public.procrastinate_jobs FOR EACH ROW WHEN ((new.status = 'todo'::public.procrastinate_job_status)) EXECUTE FUNCTION public.procrastinate_trigger_function_status_events_insert_v1();

CREATE TRIGGER procrastinate_trigger_status_events_update_v1 AFTER UPDATE OF status ON public.procrastinate_jobs FOR EACH ROW EXECUTE FUNCTION public.procrastinate_trigger_function_status_events_update_v1();

ALTER TABLE ONLY public.procrastinate_events
    ADD CONSTRAINT procrastinate_events_job_id_fkey FOREIGN KEY (job_id) REFERENCES public.procrastinate_jobs(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.procrastinate_jobs
    ADD CONSTRAINT procrastinate_jobs_worker_id_fkey FOREIGN KEY (worker_id) REFERENCES public.procrastinate_workers(id) ON DELETE SET NULL;

ALTER TABLE ONLY public.procrastinate_periodic_defers
    ADD CONSTRAINT procrastinate_periodic_defers_job_id_fkey FOREIGN KEY (job_id) REFERENCES public.procrastinate_jobs(id);
