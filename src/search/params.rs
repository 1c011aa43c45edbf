//! Every tunable constant of the search. Margins are scores, and reductions are in 1,024ths of a ply.
//!
//! After each value stands the step by which `hanxin train tune` tries it higher and lower. One with no step acts only
//! in searches that are deeper than the tuner's, or on a clock. Tuning at a few thousand nodes a move cuts the margins
//! and the depths too fine for longer searches, which then miss quiet threats of mate.

#[cfg(not(feature = "tune"))]
macro_rules! params {
    ($($name:ident = $value:literal $(, $step:literal)?;)+) => {
        $(
            #[inline(always)]
            pub(super) fn $name() -> i32 {
                $value
            }
        )+
    };
}

#[cfg(feature = "tune")]
macro_rules! params {
    ($($name:ident = $value:literal $(, $step:literal)?;)+) => {
        $(
            mod $name {
                use crate::search::Tunable;
                pub(super) static VALUE: Tunable = Tunable::new(stringify!($name), $value, 0 $(+ $step)?);
            }

            #[inline(always)]
            pub(super) fn $name() -> i32 {
                $name::VALUE.get()
            }
        )+
        impl super::Tunable {
            pub(crate) fn all() -> &'static [&'static super::Tunable] {
                static ALL: &[&super::Tunable] = &[$(&$name::VALUE),+];
                ALL
            }
        }
    };
}

params! {
    aspiration_start = 14, 6;
    aspiration_growth_percent = 70, 25;

    razor_base = 148, 90;
    razor_step = 78, 60;
    razor_checks = 400, 200;
    reverse_futility_depth = 10;
    reverse_futility_step = 36, 16;
    reverse_futility_square = 8, 4;
    reverse_futility_improving = 27, 22;
    reverse_futility_correction = 38, 32;
    reverse_futility_hanging = 23, 20;
    reverse_futility_checks = 22, 20;
    reverse_futility_checks_step = 30, 20;
    null_margin_base = 92, 45;
    null_margin_step = 7;
    null_margin_hanging = 49, 40;
    null_reduction = 4100, 1000;
    null_reduction_step = 380;
    null_surplus_per_ply = 130;
    null_least_depth = 2, 1;
    probcut_margin = 116, 60;
    hindsight_margin = 49, 40;
    hindsight_threat = 1, 1;
    iir_depth = 4, 1;

    lmp_base = 87, 28;
    lmp_square = 22, 7;
    lmp_worsening = 13, 3;
    lmp_in_check = 3, 2;
    futility_cut_node = 900, 600;
    futility_depth = 8;
    futility_base = 58, 40;
    futility_step = 54, 28;
    futility_escape = 55, 60;
    capture_futility_base = 161, 70;
    capture_futility_step = 126, 65;
    futility_logit_gap = 18, 16;
    policy_pruning_base = 950, 300;
    policy_pruning_step = 290, 110;
    history_pruning_step = 5054, 1300;
    see_quiet_step = 48, 14;
    see_capture_step = 220, 50;
    see_check_step = 180, 60;
    quiescence_futility = 100, 55;
    quiescence_see = 22, 30;
    quiescence_moves = 2, 1;
    quiescence_evasions = 2, 1;
    quiescence_blend = 5, 3;

    singular_depth = 6, 1;
    singular_margin_16ths = 16;
    double_extension_margin = 12;
    triple_extension_margin = 70;
    singular_largest_score = 300;

    reduction_base = 1380, 400;
    reduction_log = 420, 120;
    reduction_capture = 759, 550;
    reduction_cut_node = 1271, 650;
    reduction_pv = 1300, 550;
    reduction_was_pv = 528, 500;
    reduction_not_improving = 470, 450;
    reduction_check = 1150, 600;
    reduction_in_check = 650, 500;
    reduction_ending = 2700, 800;
    reduction_escape = 1100, 500;
    reduction_tt_capture = 1105, 550;
    reduction_tt_low = 450, 600;
    reduction_below_alpha = 3, 5;
    reduction_root_logit_gap = 220, 220;
    reduction_many_cutoffs = 1026, 550;
    reduction_history_128ths = 20, 9;
    reduction_logit_gap = 330, 300;
    reduction_favourite = 713, 600;
    reduction_correction = 3, 6;
    reduction_ply = 50, 40;
    reduction_singular_search = 600, 500;
    reduction_ignores_threat = 800, 500;
    reduction_to_quiescence_depth = 3, 1;
    deeper_margin = 47, 22;
    shallower_margin = 9, 6;

    bonus_step = 286, 70;
    bonus_base = 33, 50;
    bonus_largest = 1400;
    malus_step = 307, 80;
    malus_base = 46, 50;
    malus_largest = 1050;
    gain_bonus = 9, 4;
    gain_bonus_base = 100, 100;
    gain_bonus_largest = 880, 350;
    gain_continuation_16ths = 6, 4;
    unanswered_cut_16ths = 23, 10;
    unanswered_16ths = 3, 5;
    unanswered_surprise_16ths = 8, 6;
    unanswered_surprise_margin = 50, 25;
    unanswered_late_16ths = 8, 6;
    unanswered_late_moves = 4, 2;
    weight_move = 6, 8;
    weight_arrival = 4, 8;
    weight_reply = 20, 8;
    weight_follow_up = 15, 8;
    weight_distant = 12, 8;
    weight_refutation = 2000, 1000;
    order_policy = 5500, 1800;
    order_refutation = 4000, 1500;
    order_killer = 3000, 4500;
    early_quiet_depth = 3, 1;
    early_refutation_parts = 3, 1;
    order_check = 6216, 4000;
    order_escape = 2232, 3000;
    order_victim = 14, 7;
    order_bad_capture = 12, 40;
    correction_weight = 23, 8;
    correction_rate = 130, 50;
    correction_largest_error = 35, 15;
    correction_tempo = 4, 4;
    correction_ending_lead = 100;
    correction_ending_factor = 5;
    fade_span = 24;

    time_horizon = 22;
    time_increment_percent = 75;
    time_hard_factor = 4;
    time_effort_base_percent = 192;
    time_effort_slope_percent = 152;
    time_unstable_percent = 146;
    time_stable_step_percent = 10;
    time_change_percent = 12;
    time_drop_score = 100;
    time_dissent_percent = 100;
}
