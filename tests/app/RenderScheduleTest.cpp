#include "preview/RenderSchedule.h"

#include <gtest/gtest.h>

namespace lambent::test {
namespace {

using Phase = RenderSchedule::Phase;
using Step = RenderSchedule::Step;
using Wait = RenderSchedule::Wait;

class Scheduling : public testing::Test {
protected:
    Scheduling()
    {
        newText.snapshot.sources.texts["a.frag"] = "void main() {}";
        newView.time = 1;
        newQuestion.questions.probe = QPointF(0.5, 0.5);
    }

    RenderSchedule schedule;
    FrameRequest current;
    FrameRequest newText;
    FrameRequest newView;
    FrameRequest newQuestion;
};

TEST_F(Scheduling, AViewIsRefinedAtOnceAndAntialiasedAfterStillness)
{
    EXPECT_EQ(schedule.waitFor(current), Wait::ForRequest);
    schedule.refine(8);
    EXPECT_EQ(schedule.waitFor(current), Wait::None);
    EXPECT_EQ(schedule.nextStep(), Step{8});
    schedule.finishStep(1, true);
    EXPECT_EQ(schedule.nextStep(), Step{1});
    schedule.finishStep(0, true);
    EXPECT_EQ(schedule.nextStep(), (Step{1, true}));
    EXPECT_EQ(schedule.waitFor(current), Wait::ForStillness);
    EXPECT_EQ(schedule.waitFor({.animating = true}), Wait::ForRequest);
    schedule.finishStep(0, true);
    EXPECT_EQ(schedule.phase(), Phase::Idle);
}

TEST_F(Scheduling, APictureWithoutEdgesIsDoneAtFullSize)
{
    schedule.refine(1);
    schedule.finishStep(0, false);
    EXPECT_EQ(schedule.nextStep(), std::nullopt);
}

TEST_F(Scheduling, OnlyNewTextInterruptsAViewThatHasNotBeenShown)
{
    schedule.refine(8);
    EXPECT_TRUE(schedule.yieldsTo(newText, current));
    EXPECT_FALSE(schedule.yieldsTo(newView, current) || schedule.yieldsTo(newQuestion, current));
    schedule.noteShown({8}, {});
    EXPECT_TRUE(schedule.yieldsTo(newView, current) && schedule.yieldsTo(newQuestion, current));
    EXPECT_FALSE(schedule.yieldsTo(current, current));
    schedule.beginView();
    EXPECT_FALSE(schedule.yieldsTo(newView, current));
}

TEST_F(Scheduling, AProbedViewIsAnsweredBeforeTheNextOneIsBegun)
{
    newView.questions = newQuestion.questions;
    schedule.noteQuestionsChanged();
    EXPECT_FALSE(schedule.owesAnswers()) << "There is no picture to ask about yet.";
    schedule.noteShown({1}, newQuestion.questions);
    EXPECT_TRUE(schedule.owesAnswers());
    EXPECT_FALSE(schedule.yieldsTo(newView, newQuestion));
    schedule.noteAnswered();
    EXPECT_TRUE(schedule.yieldsTo(newView, newQuestion));

    schedule.noteShown({1, true}, newQuestion.questions);
    EXPECT_FALSE(schedule.owesAnswers());
    schedule.noteShown({1, true}, {.pinned = std::make_shared<const Snapshot>()});
    EXPECT_TRUE(schedule.owesAnswers());
}

TEST_F(Scheduling, InferredBindingsInterruptNothing)
{
    schedule.noteShown({1}, {});
    FrameRequest bound;
    bound.snapshot.scene.bindings["tint"].origin = Origin::Guessed;
    EXPECT_FALSE(schedule.yieldsTo(bound, current));
    bound.snapshot.scene.bindings["tint"].origin = Origin::Chosen;
    EXPECT_TRUE(schedule.yieldsTo(bound, current));
}

TEST_F(Scheduling, NothingFollowsALostContext)
{
    schedule.noteShown({1}, {});
    schedule.loseContext();
    EXPECT_FALSE(schedule.owesAnswers());
    schedule.beginView();
    schedule.refine(1);
    EXPECT_EQ(schedule.phase(), Phase::Lost);
    EXPECT_EQ(schedule.nextStep(), std::nullopt);
}

} // namespace
} // namespace lambent::test
